//! The line of a shard that says how the merged answer is to be written.

use format::answer::Style;
use format::squares::Conventions;
use format::triominos::Spacing;
use puzzle::Value;

pub(super) fn style_name(style: Style) -> String {
    let layout = if style.layout == Spacing::Course { "course" } else { "plain" };
    let sides = style.conventions.columns((*b"NESW").map(Value::from));
    let sides: String = sides.into_iter().filter_map(char::from_u32).collect();
    format!("{layout} {sides} {}", style.conventions.base)
}

pub(super) fn parse_style(text: &str) -> Option<Style> {
    let [layout @ ("plain" | "course"), sides, base @ ("0" | "1")] =
        text.split(' ').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (sides, base) = (Some(Conventions::parse_sides(sides)?), usize::from(base == "1"));
    let layout = if layout == "course" { Spacing::Course } else { Spacing::Plain };
    Some(Style { layout, conventions: Conventions { sides, base } })
}
