//! Reads the binding's Rust, and spells its names, types and comments in C#.

use std::{error::Error, fs, path::Path};

use heck::ToUpperCamelCase;
use syn::{Attribute, Expr, ExprLit, GenericArgument, Item, Lit, PathArguments, Type};

/// The items of every module that `lib` declares, in order.
pub fn items(lib: &Path) -> Result<Vec<Item>, Box<dyn Error>> {
    let parse = |path: &Path| -> Result<_, Box<dyn Error>> {
        Ok(syn::parse_file(&fs::read_to_string(path)?)?.items)
    };
    let mut items = Vec::new();
    for item in parse(lib)? {
        if let Item::Mod(module) = item {
            items.extend(parse(&lib.with_file_name(format!("{}.rs", module.ident)))?);
        }
    }
    Ok(items)
}

/// A type as it crosses the boundary.
#[derive(Clone, PartialEq)]
pub enum Passed {
    /// By value, with its name in C#.
    Value(String),
    /// `*const c_char`.
    Text,
    /// `Option<&T>`.
    In(String),
    /// `Option<&mut T>`.
    Ref(String),
    /// `Option<&mut MaybeUninit<T>>`.
    Out(Box<Passed>),
    /// `*const T`.
    Array(String),
    /// `*mut T`.
    MutArray(String),
}

impl Passed {
    pub fn of(rust: &Type) -> Self {
        match rust {
            Type::Ptr(it) if it.mutability.is_some() => Self::MutArray(value(&it.elem)),
            Type::Ptr(it) if split(&it.elem).0 == "c_char" => Self::Text,
            Type::Ptr(it) => Self::Array(value(&it.elem)),
            Type::Reference(it) if it.mutability.is_none() => Self::In(value(&it.elem)),
            Type::Reference(it) if split(&it.elem).0 == "MaybeUninit" => {
                Self::Out(Box::new(Self::of(&it.elem)))
            }
            Type::Reference(it) => Self::Ref(value(&it.elem)),
            _ => match split(rust) {
                (outer, _) if outer == "Box" => Self::Value("IntPtr".into()),
                (outer, Some(inner)) if outer == "Option" || outer == "MaybeUninit" => {
                    Self::of(inner)
                }
                (name, _) => Self::Value(type_name(&name)),
            },
        }
    }
}

/// The C# name of a type that is passed by value.
pub fn value(rust: &Type) -> String {
    let Passed::Value(name) = Passed::of(rust) else { panic!("expected a plain type") };
    name
}

/// A path's last name, and the type in its angle brackets.
fn split(rust: &Type) -> (String, Option<&Type>) {
    let Type::Path(path) = rust else { return (String::new(), None) };
    let last = path.path.segments.last().expect("a path has a name");
    let PathArguments::AngleBracketed(inner) = &last.arguments else {
        return (last.ident.to_string(), None);
    };
    let GenericArgument::Type(inner) = &inner.args[0] else { panic!("expected a type") };
    (last.ident.to_string(), Some(inner))
}

pub fn type_name(rust: &str) -> String {
    let name = match rust {
        "u8" => "byte",
        "u32" => "uint",
        "u64" => "ulong",
        "f32" => "float",
        "f64" => "double",
        // UnityEngine or Godot has these names already.
        "Ray" => "Ray3",
        "Pose" => "HullPose",
        "Mesh" => "RayMesh",
        "Event" => "BattleEvent",
        "Touch" => "BladeTouch",
        other => other,
    };
    name.into()
}

/// Whether an item's layout is fixed for C.
pub fn has_repr(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("repr"))
}

/// A doc comment as XML. `spell` renames the fields or parameters that it quotes.
pub fn summary(attributes: &[Attribute], spell: fn(&str) -> String) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
        _ => None,
    };
    let text = attributes.iter().filter_map(line).collect::<Vec<_>>().join("\n/// ");
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let quoted = |(index, piece): (usize, &str)| match piece.strip_prefix("mantlet_") {
        _ if index % 2 == 0 => piece.into(),
        _ if piece == "MANTLET_NONE" => "<c>Constants.None</c>".into(),
        Some(function) => format!("<c>{}</c>", function.to_upper_camel_case()),
        None => format!("<c>{}</c>", spell(piece)),
    };
    format!(
        "/// <summary>{}</summary>\n",
        text.split('`').enumerate().map(quoted).collect::<String>()
    )
}

/// `head`, and then `body` indented between braces.
pub fn block(head: &str, body: &str) -> String {
    let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    format!("{head}\n{{\n{}}}\n", body.lines().map(indented).collect::<String>())
}
