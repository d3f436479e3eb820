//! The expression language: arithmetic, comparisons and a few functions.

use std::fmt;

use framewright_source::{Diagnostic, Span};

const DEEPEST: usize = 48;
/// Operators by rising precedence; within a level, longer spellings come first.
const OPERATORS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
pub const FUNCTIONS: [&str; 13] = [
    "ceil", "floor", "round", "abs", "sqrt", "log2", "tan", "pow", "min", "max", "clamp", "if",
    "require",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
}

impl Value {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
        }
    }

    /// Booleans count as 0 and 1.
    pub fn number(&self, span: &Span) -> Result<f64, Diagnostic> {
        match self {
            Self::Bool(value) => Ok(f64::from(*value)),
            Self::Number(number) => Ok(*number),
            Self::Text(text) => {
                Err(Diagnostic::error(format!("expected a number, found the string '{text}'"))
                    .at(span))
            }
        }
    }

    pub fn truth(&self, span: &Span) -> Result<bool, Diagnostic> {
        match self {
            Self::Bool(value) => Ok(*value),
            other => Err(Diagnostic::error(format!(
                "expected a condition, found {} ({other})",
                other.kind()
            ))
            .at(span)
            .hint("compare it with something, as in \"levels > 0\" or \"mode == 'fast'\"")),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

/// The names that an expression sees.
pub trait Names {
    fn value(&self, name: &str, span: &Span) -> Result<Value, Diagnostic>;

    /// The values that `name` can have, if they are a closed set.
    fn choices(&self, name: &str) -> &[Value];
}

pub fn evaluate(text: &str, span: &Span, names: &dyn Names) -> Result<Value, Diagnostic> {
    let mut parser = Parser { rest: text, span, names, depth: 0 };
    let value = parser.binary(0)?.value;
    match (parser.rest.trim(), &value) {
        // The GPU takes 32-bit numbers.
        ("", &Value::Number(number)) if !(number as f32).is_finite() => {
            Err(parser.error(format!("`{text}` comes to {}", number as f32)))
        }
        ("", _) => Ok(value),
        (rest, _) => Err(parser
            .error(format!("unexpected `{rest}` in this expression"))
            .hint("the operators are + - * / % == != < <= > >= && || and !")),
    }
}

/// A value, and the choices of the option that it came straight from.
struct Operand<'a> {
    value: Value,
    choices: &'a [Value],
}

impl From<Value> for Operand<'_> {
    fn from(value: Value) -> Self {
        Self { value, choices: &[] }
    }
}

/// Evaluates as it parses. Both sides of `&&`, `||` and `if` are evaluated, so that a misspelt
/// name is found whatever the options are.
struct Parser<'a> {
    rest: &'a str,
    span: &'a Span,
    names: &'a dyn Names,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span)
    }

    fn take(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), Diagnostic> {
        if self.take(token) {
            Ok(())
        } else {
            Err(self.error(format!("this expression lacks a `{token}`")))
        }
    }

    fn binary(&mut self, level: usize) -> Result<Operand<'a>, Diagnostic> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.binary(level + 1)?;
            left = self.apply(operator, &left, &right)?.into();
        }
        Ok(left)
    }

    fn apply(
        &self,
        operator: &str,
        left: &Operand<'_>,
        right: &Operand<'_>,
    ) -> Result<Value, Diagnostic> {
        let span = self.span;
        match operator {
            "||" => return Ok(Value::Bool(left.value.truth(span)? | right.value.truth(span)?)),
            "&&" => return Ok(Value::Bool(left.value.truth(span)? & right.value.truth(span)?)),
            "==" | "!=" => return Ok(Value::Bool(self.equal(left, right)? == (operator == "=="))),
            _ => {}
        }
        let (left, right) = (left.value.number(span)?, right.value.number(span)?);
        Ok(match operator {
            "<" => Value::Bool(left < right),
            "<=" => Value::Bool(left <= right),
            ">" => Value::Bool(left > right),
            ">=" => Value::Bool(left >= right),
            "+" => Value::Number(left + right),
            "-" => Value::Number(left - right),
            "*" => Value::Number(left * right),
            "/" => Value::Number(left / right),
            _ => Value::Number(left.rem_euclid(right)),
        })
    }

    fn equal(&self, left: &Operand<'_>, right: &Operand<'_>) -> Result<bool, Diagnostic> {
        let (Value::Text(a), Value::Text(b)) = (&left.value, &right.value) else {
            return Ok(left.value.number(self.span)? == right.value.number(self.span)?);
        };
        for (option, other, text) in [(left, right, b), (right, left, a)] {
            let names: Vec<String> = option.choices.iter().map(Value::to_string).collect();
            if !names.is_empty()
                && other.choices.is_empty()
                && !names.iter().any(|name| name.eq_ignore_ascii_case(text))
            {
                return Err(self
                    .error(format!("this option is never '{text}'"))
                    .choices(text, names));
            }
        }
        Ok(a.eq_ignore_ascii_case(b))
    }

    fn unary(&mut self) -> Result<Operand<'a>, Diagnostic> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.error(format!("this expression is nested more than {DEEPEST} deep")));
        }
        let operand = if self.take("-") {
            Value::Number(0.0 - self.unary()?.value.number(self.span)?).into()
        } else if self.take("!") {
            Value::Bool(!self.unary()?.value.truth(self.span)?).into()
        } else if self.take("(") {
            let inner = self.binary(0)?;
            self.expect(")")?;
            inner
        } else if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.take(quote)) {
            let (text, rest) =
                self.rest.split_once(quote).ok_or_else(|| self.error("a quote is not closed"))?;
            self.rest = rest;
            Value::Text(text.to_owned()).into()
        } else {
            self.word()?
        };
        self.depth -= 1;
        Ok(operand)
    }

    fn word(&mut self) -> Result<Operand<'a>, Diagnostic> {
        let text = self.rest.trim_start();
        let is_number = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let ends = |&(at, letter): &(usize, char)| {
            let in_exponent =
                is_number && matches!(letter, '+' | '-') && text[..at].ends_with(['e', 'E']);
            !(letter.is_alphanumeric() || matches!(letter, '_' | '.') || in_exponent)
        };
        let (word, rest) =
            text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
        self.rest = rest;
        let value = match word {
            "" if rest.is_empty() => {
                return Err(self.error("this expression ends where a value should be"));
            }
            "" => return Err(self.error(format!("expected a value at `{rest}`"))),
            "true" | "false" => Value::Bool(word == "true"),
            _ if is_number => Value::Number(
                word.parse().map_err(|_| self.error(format!("`{word}` is not a number")))?,
            ),
            _ if self.take("(") => self.call(word)?,
            _ => {
                return Ok(Operand {
                    value: self.names.value(word, self.span)?,
                    choices: self.names.choices(word),
                });
            }
        };
        Ok(value.into())
    }

    fn call(&mut self, function: &str) -> Result<Value, Diagnostic> {
        if !FUNCTIONS.contains(&function) {
            return Err(self
                .error(format!("unknown function `{function}`"))
                .suggest(function, FUNCTIONS));
        }
        let mut arguments = vec![self.binary(0)?.value];
        while self.take(",") {
            arguments.push(self.binary(0)?.value);
        }
        self.expect(")")?;
        if let ("if", [condition, yes, no]) = (function, &arguments[..]) {
            return Ok(if condition.truth(self.span)? { yes } else { no }.clone());
        }
        if let ("require", [condition, Value::Text(reason)]) = (function, &arguments[..]) {
            return if condition.truth(self.span)? {
                Ok(Value::Bool(true))
            } else {
                Err(self.error(reason))
            };
        }
        let numbers: Vec<f64> =
            arguments.iter().map(|value| value.number(self.span)).collect::<Result<_, _>>()?;
        Ok(Value::Number(match (function, &numbers[..]) {
            ("ceil", [x]) => x.ceil(),
            ("floor", [x]) => x.floor(),
            ("round", [x]) => x.round(),
            ("abs", [x]) => x.abs(),
            ("sqrt", [x]) => x.sqrt(),
            ("log2", [x]) => x.log2(),
            ("tan", [degrees]) => degrees.to_radians().tan(),
            ("pow", [x, power]) => x.powf(*power),
            ("min", [first, rest @ ..]) => rest.iter().copied().fold(*first, f64::min),
            ("max", [first, rest @ ..]) => rest.iter().copied().fold(*first, f64::max),
            ("clamp", [x, low, high]) => x.max(*low).min(*high),
            _ => {
                return Err(
                    self.error(format!("`{function}` does not take {} arguments", numbers.len()))
                );
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use framewright_source::SourceFile;
    use proptest::prelude::*;

    use super::*;

    struct Mode(Vec<Value>);

    impl Names for Mode {
        fn value(&self, _: &str, _: &Span) -> Result<Value, Diagnostic> {
            Ok(self.0[0].clone())
        }

        fn choices(&self, _: &str) -> &[Value] {
            &self.0
        }
    }

    fn run(text: &str) -> Result<String, String> {
        let span = Span::new(&SourceFile::new("t", text), 0..text.len());
        let mode = Mode(vec![Value::Text("fast".into()), Value::Text("fine".into())]);
        evaluate(text, &span, &mode).map(|value| value.to_string()).map_err(|error| error.message)
    }

    #[test]
    fn arithmetic_follows_the_usual_rules() {
        for (text, wanted) in [
            ("1 + 2 * 3 - -1", "8"),
            ("7 / 2", "3.5"),
            ("8 - 2 - 1", "5"),
            ("ceil(1920 / 16) * ceil(1080 / 16)", "8160"),
            ("1e-2 * 100", "1"),
            ("!(1 >= 2) && mode == 'FAST' || false", "true"),
            ("if(mode != 'fine', clamp(9, 0, 4), 1 / 0)", "4"),
        ] {
            assert_eq!(run(text).as_deref(), Ok(wanted), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        let deep = "(".repeat(10_000);
        for (text, wanted) in [
            ("1 / 0", "inf"),
            ("pow(10, 39)", "inf"),
            ("mode == 'fats'", "never"),
            ("1 = 1", "unexpected"),
            ("ciel(1)", "unknown function"),
            (&deep, "48 deep"),
        ] {
            assert!(run(text).unwrap_err().contains(wanted), "{text}");
        }
    }

    proptest! {
        #[test]
        fn any_text_gives_a_finite_value_or_a_message(text in "(min|if|é|[-+*/%()!<>=&|',. e0-9]){0,24}") {
            let answer = run(&text);
            prop_assert!(!matches!(answer.as_deref(), Ok("NaN" | "inf" | "-inf")));
            prop_assert!(answer.err().is_none_or(|message| !message.is_empty()));
        }
    }
}
