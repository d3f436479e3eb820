//! Random expressions whose values are known, and damaged ones.

use framewright_model::SceneProfile;
use framewright_source::Files;
use serde_json::json;

use super::campaign::Campaign;
use crate::{offline::Offline, random::Random};

const PIPELINE: &str = "output = 'color'
    options = { levels = 6, on = true, mode = { default = 'fast', choices = ['fast', 'fine'] } }
    let.half = 'levels / 2'
    targets.color = { format = 'r8unorm', size = [40, 30], clear = 0 }
    params.answer = ";
const NUMBERS: [(&str, f64); 9] = [
    ("0", 0.0),
    ("1", 1.0),
    ("7", 7.0),
    (".5", 0.5),
    ("2.5e-1", 0.25),
    ("1E+30", 1e30),
    ("levels", 6.0),
    ("half", 3.0),
    ("color.height", 30.0),
];
const CONDITIONS: [(&str, bool); 4] =
    [("on", true), ("false", false), ("(mode == 'FAST')", true), ("('fine' == mode)", false)];
/// How tightly a name, a call or a sign binds.
const TIGHTEST: u8 = 5;

struct Term<T> {
    text: String,
    value: T,
    binding: u8,
}

impl<T> Term<T> {
    fn tight(text: impl Into<String>, value: T) -> Self {
        Self { text: text.into(), value, binding: TIGHTEST }
    }

    /// In brackets only where they are needed.
    fn operand(&self, binding: u8) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    fn join<U>(&self, operator: &str, right: &Self, binding: u8, value: U) -> Term<U> {
        let text = format!("{}{operator}{}", self.operand(binding), right.operand(binding + 1));
        Term { text, value, binding }
    }
}

fn number(random: &mut Random, depth: usize) -> Term<f64> {
    if depth == 0 || random.one_in(5) {
        let &(text, value) = random.pick(&NUMBERS);
        return Term::tight(text, value);
    }
    let (left, right) = (number(random, depth - 1), number(random, depth - 1));
    let (a, b) = (left.value, right.value);
    let of_one = |name: &str, value| Term::tight(format!("{name}({})", left.text), value);
    let of_two =
        |start: &str, value| Term::tight(format!("{start}{}, {})", left.text, right.text), value);
    match random.below(16) {
        0 => left.join(" + ", &right, 3, a + b),
        1 => left.join("-", &right, 3, a - b),
        2 => left.join("*", &right, 4, a * b),
        3 => left.join(" / ", &right, 4, a / b),
        4 => left.join(" % ", &right, 4, a.rem_euclid(b)),
        5 => Term::tight(format!("-{}", left.operand(TIGHTEST)), 0.0 - a),
        6 => of_one("ceil", a.ceil()),
        7 => of_one("floor", a.floor()),
        8 => of_one("round", a.round()),
        9 => of_one("abs", a.abs()),
        10 => of_one("sqrt", a.sqrt()),
        11 => of_one("log2", a.log2()),
        12 => of_two("pow(", a.powf(b)),
        13 => of_two("min(", a.min(b)),
        14 => of_two("clamp(2, ", 2f64.max(a).min(b)),
        _ => {
            let test = condition(random, depth - 1);
            of_two(&format!("if({}, ", test.text), if test.value { a } else { b })
        }
    }
}

fn condition(random: &mut Random, depth: usize) -> Term<bool> {
    if depth == 0 {
        let &(text, value) = random.pick(&CONDITIONS);
        return Term::tight(text, value);
    }
    if random.one_in(2) {
        let (left, right) = (number(random, depth - 1), number(random, depth - 1));
        let (a, b) = (left.value, right.value);
        let &(operator, value) = random.pick(&[
            ("<", a < b),
            (" <= ", a <= b),
            (">", a > b),
            (">=", a >= b),
            ("==", a == b),
            ("!=", a != b),
        ]);
        return left.join(operator, &right, 2, value);
    }
    let (left, right) = (condition(random, depth - 1), condition(random, depth - 1));
    match random.below(3) {
        0 => left.join(" || ", &right, 0, left.value || right.value),
        1 => left.join("&&", &right, 1, left.value && right.value),
        _ => Term::tight(format!("!{}", left.operand(TIGHTEST)), !left.value),
    }
}

#[test]
fn expressions() {
    let (mut campaign, mut random) = (Campaign::new("expressions", 1500), Random::seeded());
    let offline = Offline::default();
    while campaign.goes_on() {
        let Term { mut text, value, .. } = number(&mut random, 5);
        let wanted = Some(value as f32).filter(|value| value.is_finite());
        let slips = random.below(3);
        (0..slips).for_each(|_| text = random.damaged(&text));
        campaign.run(&text, || {
            let pipeline = format!("{PIPELINE}{}", json!(text));
            let files = Files::in_memory([("case.toml", pipeline.as_str())]);
            let plan = offline.plan(&files, "case", &[], &SceneProfile::default());
            let found = plan.as_ref().ok().map(|plan| plan.params["answer"].value[0]);
            assert!(found.is_none_or(f32::is_finite), "a value is not finite");
            assert!(slips > 0 || found == wanted, "a wrong value: {found:?} for {wanted:?}");
            plan.map(drop)
        });
    }
    campaign.finish();
}
