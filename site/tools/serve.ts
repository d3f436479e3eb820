import { serve } from "./server";

const { url } = await serve(Number(process.env.PORT ?? 8080));
console.log(`The playground is at ${url} and the manual at ${url}book/`);
