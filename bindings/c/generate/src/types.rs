//! The C# twin of each struct, union, enum and constant, with the same layout.

use heck::ToUpperCamelCase;
use syn::{Expr, ExprLit, Field, Item, ItemStruct, Lit, Visibility};

use crate::source::{block, has_repr, summary, type_name, value};

pub fn types(items: &[Item]) -> String {
    items.iter().filter_map(twin).collect::<Vec<_>>().join("\n")
}

/// What `PoseId` is the id of: `Pose`.
pub fn id_of(item: &ItemStruct) -> Option<String> {
    item.ident.to_string().strip_suffix("Id").map(Into::into)
}

fn twin(item: &Item) -> Option<String> {
    let doc = |attributes| summary(attributes, str::to_upper_camel_case);
    Some(match item {
        Item::Struct(it) if id_of(it).is_some() => {
            let name = &it.ident;
            let head = format!("public readonly struct {name} : IEquatable<{name}>");
            let body =
                format!("private readonly ulong bits;\n\n{}", equality(&name.to_string(), "bits"));
            format!(
                "{}[StructLayout(LayoutKind.Sequential)]\n{}",
                doc(&it.attrs),
                block(&head, &body)
            )
        }
        Item::Struct(it) if has_repr(&it.attrs) => {
            let name = type_name(&it.ident.to_string());
            let mut head = format!("public partial struct {name}");
            let mut body: String = it.fields.iter().map(|it| field(it, "")).collect();
            if name == "Name" {
                head += " : IEquatable<Name>";
                body += &format!("\n{}", equality(&name, "Index"));
            }
            format!(
                "{}[StructLayout(LayoutKind.Sequential)]\n{}",
                doc(&it.attrs),
                block(&head, &body)
            )
        }
        Item::Union(it) => {
            let body: String =
                it.fields.named.iter().map(|it| field(it, "[FieldOffset(0)] ")).collect();
            let head = format!("public struct {}", it.ident);
            format!(
                "{}[StructLayout(LayoutKind.Explicit)]\n{}",
                doc(&it.attrs),
                block(&head, &body)
            )
        }
        Item::Enum(it) if has_repr(&it.attrs) => {
            let variants =
                it.variants.iter().map(|it| format!("{}{},\n", doc(&it.attrs), it.ident));
            doc(&it.attrs)
                + &block(&format!("public enum {} : uint", it.ident), &variants.collect::<String>())
        }
        Item::Const(it) if matches!(it.vis, Visibility::Public(_)) => {
            let Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) = &*it.expr else {
                panic!("a public constant must be an integer");
            };
            let name = it.ident.to_string().to_upper_camel_case();
            let line =
                format!("{}public const {} {name} = {number};", doc(&it.attrs), value(&it.ty));
            block(
                "/// <summary>Numbers with a meaning.</summary>\npublic static partial class Constants",
                &line,
            )
        }
        _ => return None,
    })
}

fn field(field: &Field, place: &str) -> String {
    let rust = field.ident.as_ref().expect("fields have names").to_string();
    let (doc, name) = (summary(&field.attrs, str::to_upper_camel_case), rust.to_upper_camel_case());
    match value(&field.ty).as_str() {
        // A struct with a `bool` in it would be copied and rearranged at each call.
        "bool" => format!(
            "{doc}public bool {name} {{ readonly get => _{name} != 0; set => _{name} = value ? (byte)1 : (byte)0; }}\n\
             {place}private byte _{name};\n"
        ),
        kind => format!("{doc}{place}public {kind} {name};\n"),
    }
}

/// Comparisons by one field, which unlike the default ones make no garbage.
fn equality(name: &str, field: &str) -> String {
    format!(
        "/// <inheritdoc/>\n\
         public readonly bool Equals({name} other) => {field} == other.{field};\n\
         /// <inheritdoc/>\n\
         public override readonly bool Equals(object obj) => obj is {name} other && Equals(other);\n\
         /// <inheritdoc/>\n\
         public override readonly int GetHashCode() => {field}.GetHashCode();\n\
         /// <summary>Whether they are the same.</summary>\n\
         public static bool operator ==({name} left, {name} right) => left.Equals(right);\n\
         /// <summary>Whether they differ.</summary>\n\
         public static bool operator !=({name} left, {name} right) => !left.Equals(right);\n"
    )
}
