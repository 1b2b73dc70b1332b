//! Options as the interfaces set them, and as serde stores them.

use std::fmt::Debug;

use mazeway::generate::Recipe;
use mazeway::settings::{Form, Settings, Value};
use mazeway::{Cell, Diagonal, Grid, Options, Outcome, Route, Searcher};
use mazeway_io::draw::animation::Watch;
use mazeway_io::{Query, Reach, ReadOptions};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

/// Values of a form, as the command would give them.
fn examples(name: &str, form: &Form) -> Vec<Value> {
    let text = |text: &str| Value::written(text, form);
    match form {
        Form::Switch => vec![Value::Switch(true)],
        Form::Whole => vec![text("7")],
        Form::Number => vec![text("0.25")],
        Form::NumberOrText => vec![text("0.25"), text(if name == "unknown" { "floor" } else { "0.25m" })],
        Form::Text => vec![text(match name {
            "order" => "dlur",
            "crop" => "1,2:3,4",
            "paint" => "wall=1,2:3,4",
            _ => "#",
        })],
        Form::Choice(names) => names.iter().copied().map(text).collect(),
        Form::Cell => vec![text("x=4,y=3")],
        Form::List(item) => vec![Value::List(examples(name, item))],
        Form::Link => vec![text("1,2:3,4"), text("0,1,2:1,1,2=0.5")],
        Form::Signs => vec![Value::Table(vec![("a".into(), text("1,2"))])],
        Form::Table(words) => vec![text("~=5"), Value::List(vec![text(words[0]), text("==2")])],
    }
}

fn check<T: Settings + PartialEq + Debug + Serialize + DeserializeOwned>(new: impl Fn() -> T) {
    for spec in new().specs() {
        assert!(!spec.help().is_empty() && (spec.form == Form::Switch) == spec.placeholder.is_empty(), "{spec:?}");
        let nonsense = Value::List(vec![Value::Text("3".into()), Value::Text("4".into())]);
        assert!(new().set(spec.name, &nonsense).unwrap_err().to_string().starts_with(spec.name));
        for example in examples(spec.name, &spec.form) {
            let (mut first, mut second) = (new(), new());
            assert_eq!(first.set(spec.name, &example), Ok(true));
            let changed = first.specs().into_iter().zip(new().specs()).filter(|(after, before)| after != before);
            let changed: Vec<_> = changed.map(|(after, _)| after).collect();
            assert_eq!(changed.len(), usize::from(example != spec.value), "{example}");
            for after in changed {
                second.set(spec.name, &after.value).unwrap();
                assert_eq!(second, first);
            }
            let stored = serde_json::to_string(&first).unwrap();
            assert_eq!(serde_json::from_str::<T>(&stored).unwrap(), first);
            // Serde spells a choice as the interfaces do.
            assert!(!matches!(spec.form, Form::Choice(_)) || stored.contains(&format!("\"{example}\"")), "{stored}");
        }
    }
    assert_eq!(new().set("no_such_option", &Value::Switch(true)), Ok(false));
}

#[test]
fn every_option_is_set_alone_read_back_and_stored() {
    check(Options::default);
    check(|| Recipe::new(2, 3, 1));
    check(ReadOptions::default);
    check(Query::default);
    check(Reach::default);
    check(Watch::default);
}

#[test]
fn a_map_keeps_its_diagonal_rule_unless_another_is_named() {
    let map = mazeway_io::parse("type octile\nheight 1\nwidth 2\nmap\n..\n", &ReadOptions::default()).unwrap();
    for (name, value, rule) in [
        ("size", "1", Diagonal::Strict),
        ("diagonal", "never", Diagonal::Never),
        ("diagonal", "touch", Diagonal::Touch),
    ] {
        let mut query = Query::default();
        query.set(name, &Value::Text(value.into())).unwrap();
        assert_eq!(map.options(&query.movement).unwrap().diagonal, rule);
    }
}

#[test]
fn a_stored_route_keeps_its_cost_and_is_checked() {
    let grid = Grid::from_costs(2, 3, vec![1.0, 2.0, 2.5, 9.0, 9.0, 1.0]).unwrap();
    let outcome = Searcher::new().search(&grid, (0, 0), &[Cell::new(1, 2)], &Options::default()).unwrap();
    let stored = json!({"solved": {"corners": [[0, 0], [0, 2], [1, 2]], "cost": 5.5}});
    assert_eq!(serde_json::to_value(&outcome).unwrap(), stored);
    assert_eq!(serde_json::from_value::<Outcome>(stored).unwrap(), outcome);
    let open = Grid::from_rows(&["..."; 2], '#').unwrap();
    let any_angle = Options { any_angle: true, ..Options::default() };
    let outcome = Searcher::new().search(&open, (0, 0), &[Cell::new(1, 2)], &any_angle).unwrap();
    assert_eq!(serde_json::from_value::<Outcome>(serde_json::to_value(&outcome).unwrap()).unwrap(), outcome);
    for (corners, cost) in
        [(json!([]), 0), (json!([[0, 0], [1, 2]]), 3), (json!([[0, 0], [0, 1u64 << 40]]), 1), (json!([[0, 0]]), -1)]
    {
        assert!(serde_json::from_value::<Route>(json!({"corners": corners, "cost": cost})).is_err(), "{corners}");
    }
    assert!(serde_json::from_value::<Options>(json!({"radios": 2})).is_err());
}
