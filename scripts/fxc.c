// Compiles HLSL as wgpu does, for scripts/check-fxc. Standard input lists the files, one a line.
// Each begins with its profile and its function, as in "// ps_5_1 main".
//   fxc SLOW_SECONDS PATIENCE_SECONDS

#define COBJMACROS
#include <d3dcompiler.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The whole file, for the caller to free, or NULL.
static char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    char *text = calloc(size + 1, 1);
    if (text) fread(text, 1, size, file);
    fclose(file);
    return text;
}

static bool compiles(const char *path) {
    char profile[16], function[256], *text = read_text(path);
    if (!text || sscanf(text, "// %15s %255s", profile, function) != 2) {
        printf("%s: cannot read its profile and function\n", path);
        free(text);
        return false;
    }
    ID3DBlob *code = NULL, *messages = NULL;
    HRESULT result = D3DCompile(text, strlen(text), path, NULL, NULL, function, profile,
                                D3DCOMPILE_ENABLE_STRICTNESS, 0, &code, &messages);
    if (FAILED(result)) {
        const char *why = messages ? ID3D10Blob_GetBufferPointer(messages) : "";
        printf("%s: refused with %#lx\n%s\n", path, result, why);
    }
    if (code) ID3D10Blob_Release(code);
    if (messages) ID3D10Blob_Release(messages);
    free(text);
    return SUCCEEDED(result);
}

// Of the processor, so that a busy machine makes no shader look slow.
static double seconds_used(void) {
    FILETIME created, exited, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    return ((ULONGLONG)user.dwHighDateTime << 32 | user.dwLowDateTime) / 1e7;
}

static void CALLBACK give_up(void *path, BOOLEAN fired) {
    (void)fired;
    printf("%s: FXC does not finish, so the rest were not tried\n", (char *)path);
    fflush(stdout);
    TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    double slow = atof(arguments[1]), patience = atof(arguments[2]);
    int tried = 0, refused = 0;
    char path[1024];
    while (fgets(path, sizeof path, stdin)) {
        path[strcspn(path, "\n")] = '\0';
        HANDLE timer;
        if (!CreateTimerQueueTimer(&timer, NULL, give_up, path, patience * 1000, 0, 0)) return 2;
        double start = seconds_used();
        tried += 1;
        refused += !compiles(path);
        double seconds = seconds_used() - start;
        DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE);
        if (seconds >= slow) printf("%s: slow, at %.1f s\n", path, seconds);
        fflush(stdout);
    }
    printf("FXC refuses %d of %d shaders.\n", refused, tried);
    return refused == 0 && tried > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
