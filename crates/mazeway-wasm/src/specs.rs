//! The options' declarations, from which the package's types are made.

use mazeway::settings::{Form, Settings, Spec};
use mazeway::{Options, Raster, Rules};
use mazeway_io::internal::Design;
use mazeway_io::{Query, ReadOptions};
use wasm_bindgen::prelude::*;

/// TypeScript for each struct of options.
#[wasm_bindgen(js_name = optionTypes)]
pub fn option_types() -> String {
    let interfaces = [
        interface::<Options>("Movement"),
        interface::<Raster>("Raster"),
        interface::<Rules>("Rules"),
        interface::<ReadOptions>("ReadOptions"),
        interface::<Query>("Query"),
        interface::<Design>("Design"),
    ];
    format!("import type {{ Position }} from \"./cell.js\";\n\n{}", interfaces.join("\n"))
}

fn interface<S: Settings>(name: &str) -> String {
    let field = |spec: &Spec| {
        format!("  /** {} */\n  {}?: {};\n", spec.help(), crate::values::camel_case(spec.name), type_of(&spec.form))
    };
    format!("export interface {name} {{\n{}}}\n", S::default().specs().iter().map(field).collect::<String>())
}

fn type_of(form: &Form) -> String {
    let literals = |names: &[&str]| names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" | ");
    match form {
        Form::Switch => "boolean".into(),
        Form::Whole => "number | bigint".into(),
        Form::Number => "number".into(),
        Form::NumberOrText => "number | string".into(),
        Form::Text => "string".into(),
        Form::Choice(names) => literals(names),
        Form::Cell => "Position | string".into(),
        Form::Link => "readonly [from: Position, to: Position, cost?: number] | string".into(),
        Form::Signs => "Readonly<Record<string, Position | readonly Position[]>>".into(),
        Form::List(item) => format!("{0} | readonly ({0})[]", type_of(item)),
        Form::Table(words) => format!("Readonly<Record<string, number>> | {}", literals(words)),
    }
}
