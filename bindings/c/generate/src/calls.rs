//! The C# import of each function, and the method that wraps it.
//!
//! `mantlet_unit_fire(context, unit, …)` becomes `Unit.Fire(…)`, `mantlet_destroy_unit` becomes
//! `Unit.Dispose`, and the rest are methods of `Context`. Arrays become spans, a buffer becomes an
//! array that grows, a result is returned, and a status is thrown.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use syn::{FnArg, Item, Pat, ReturnType};

use crate::{
    source::{Passed, block, summary, type_name},
    types::id_of,
};

/// An exported function.
pub struct Call {
    name: String,
    doc: String,
    parameters: Vec<(String, Passed)>,
    returns: Passed,
}

pub fn read(items: &[Item]) -> Vec<Call> {
    let parameter = |input: &FnArg| {
        let FnArg::Typed(input) = input else { panic!("C has no `self`") };
        let Pat::Ident(name) = &*input.pat else { panic!("parameters have names") };
        (name.ident.to_string().to_lower_camel_case(), Passed::of(&input.ty))
    };
    let call = |item: &Item| match item {
        Item::Fn(it) if it.sig.abi.is_some() => Some(Call {
            name: it.sig.ident.to_string(),
            doc: summary(&it.attrs, str::to_lower_camel_case),
            parameters: it.sig.inputs.iter().map(parameter).collect(),
            returns: match &it.sig.output {
                ReturnType::Default => Passed::Value("void".into()),
                ReturnType::Type(_, returns) => Passed::of(returns),
            },
        }),
        _ => None,
    };
    items.iter().filter_map(call).collect()
}

pub fn imports(calls: &[Call]) -> String {
    let import = |call: &Call| {
        let parameters =
            call.parameters.iter().map(|(name, it)| format!("{} {name}", imported(it)));
        format!(
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n\
             internal static extern {} {}({});\n",
            returned(&call.returns),
            call.name,
            parameters.collect::<Vec<_>>().join(", ")
        )
    };
    let body = calls.iter().map(import).collect::<Vec<_>>().join("\n");
    block("internal static unsafe partial class Native", &body)
}

fn imported(passed: &Passed) -> String {
    match passed {
        // As a safe handle, it cannot be freed during the call, nor used after.
        Passed::In(it) | Passed::Ref(it) if it == "Context" => it.clone(),
        Passed::Value(it) if it == "bool" => "[MarshalAs(UnmanagedType.U1)] bool".into(),
        Passed::Value(it) => it.clone(),
        Passed::Text => "[MarshalAs(UnmanagedType.LPUTF8Str)] string".into(),
        Passed::In(it) => format!("in {it}"),
        Passed::Ref(it) => format!("ref {it}"),
        Passed::Out(it) => format!("out {}", returned(it)),
        Passed::Array(it) | Passed::MutArray(it) => format!("{it}*"),
    }
}

fn returned(passed: &Passed) -> String {
    if *passed == Passed::Text { "IntPtr".into() } else { imported(passed) }
}

pub fn methods(items: &[Item], calls: &[Call]) -> String {
    let mut rest: Vec<&Call> =
        calls.iter().filter(|call| call.returns == Passed::Value("Status".into())).collect();
    let mut types = Vec::new();
    for item in items {
        let Item::Struct(item) = item else { continue };
        let Some(thing) = id_of(item) else { continue };
        let (name, id) = (type_name(&thing), Passed::Value(item.ident.to_string()));
        let takes_it = |call: &mut &Call| call.parameters.get(1).is_some_and(|it| it.1 == id);
        let mut head = format!("public readonly struct {name}");
        let mut members = vec![handle(&name, &item.ident.to_string())];
        let prefix = format!("mantlet_{}_", thing.to_snake_case());
        let destroy = format!("mantlet_destroy_{}", thing.to_snake_case());
        let is_own = |call: &mut &Call| {
            takes_it(call) && (call.name.starts_with(&prefix) || call.name == destroy)
        };
        for call in rest.extract_if(.., is_own) {
            members.push(if let Some(verb) = call.name.strip_prefix(&prefix) {
                method(call, verb, "Context", &["Context", "Id"])
            } else {
                head += " : IDisposable";
                let body = format!(
                    "if (Context is {{ IsClosed: false }}) Context.CheckFreed(Native.{destroy}(Context, Id));"
                );
                format!("{}{}", call.doc, block("public void Dispose()", &body))
            });
        }
        types.push(
            summary(&item.attrs, str::to_lower_camel_case) + &block(&head, &members.join("\n")),
        );
    }
    let on_context = |call: &&Call| method(call, &call.name["mantlet_".len()..], "this", &["this"]);
    let members: Vec<String> = rest.iter().map(on_context).collect();
    types.insert(0, block("public sealed partial class Context", &members.join("\n")));
    types.join("\n")
}

fn handle(name: &str, id: &str) -> String {
    format!(
        "/// <summary>Pairs an id from a result with its context.</summary>\n\
         public {name}(Context context, {id} id) => (Context, Id) = (context, id);\n\n\
         /// <summary>What owns it.</summary>\n\
         public Context Context {{ get; }}\n\n\
         /// <summary>What stands for it in structs.</summary>\n\
         public {id} Id {{ get; }}\n\n\
         /// <summary>Its id.</summary>\n\
         public static implicit operator {id}({name} it) => it.Id;\n"
    )
}

/// The method called `verb`, which passes the `known` arguments first.
fn method(call: &Call, verb: &str, context: &str, known: &[&str]) -> String {
    let mut arguments: Vec<String> = known.iter().map(|&it| it.into()).collect();
    let (mut parameters, mut pins, mut buffer) = (Vec::new(), String::new(), None);
    // The type that it returns, and the expression.
    let mut result = None;
    let mut rest = call.parameters[known.len()..].iter().peekable();
    while let Some((name, passed)) = rest.next() {
        let (parameter, argument) = match passed {
            Passed::Value(it) => (format!("{it} {name}"), name.clone()),
            Passed::Text => (format!("string {name}"), name.clone()),
            Passed::In(it) => (format!("in {it} {name}"), format!("in {name}")),
            Passed::Ref(it) => (format!("ref {it} {name}"), format!("ref {name}")),
            Passed::Out(it) => {
                result = Some(wrapped(it, name, context));
                arguments.push(format!("out var {name}"));
                continue;
            }
            Passed::Array(it) | Passed::MutArray(it) => {
                if rest.next().is_some_and(|(length, _)| length == "capacity") {
                    rest.next();
                    pins += &format!("fixed ({it}* {name}Start = {name}) ");
                    buffer = Some(name);
                    result = Some((format!("Span<{it}>"), format!("{name}.AsSpan(0, (int)count)")));
                    let room = format!("{name}Start, (uint){name}.AsSpan().Length, out count");
                    (format!("ref {it}[] {name}"), room)
                } else {
                    // Older versions of Mono cannot pin a span itself.
                    pins += &format!(
                        "fixed ({it}* {name}Start = &MemoryMarshal.GetReference({name})) "
                    );
                    let span =
                        if matches!(passed, Passed::Array(_)) { "ReadOnlySpan" } else { "Span" };
                    (format!("{span}<{it}> {name}"), format!("{name}Start, (uint){name}.Length"))
                }
            }
        };
        parameters.push(parameter);
        arguments.push(argument);
    }

    let native = format!("Native.{}({})", call.name, arguments.join(", "));
    let mut body = match buffer {
        Some(buffer) => format!(
            "Status status;\nuint count;\ndo {pins}status = {native};\n\
             while ({context}.Grew(status, ref {buffer}, count));\n"
        ),
        // What is declared under `fixed` ends with it.
        None if !pins.is_empty() && result.is_some() => format!("{context}.Check({native});\n"),
        None => format!("{pins}{context}.Check({native});\n"),
    };
    if let Some((_, value)) = &result {
        body += &format!("return {value};\n");
        if buffer.is_none() && !pins.is_empty() {
            body = block(pins.trim_end(), &body);
        }
    }
    let head = format!(
        "public {}{} {}({})",
        if pins.is_empty() { "" } else { "unsafe " },
        result.as_ref().map_or("void", |(kind, _)| kind),
        verb.to_upper_camel_case(),
        parameters.join(", ")
    );
    format!("{}{}", call.doc, block(&head, &body))
}

/// The type that a result is returned as, and the expression that makes it from the variable `name`.
fn wrapped(passed: &Passed, name: &str, context: &str) -> (String, String) {
    let kind = returned(passed);
    match kind.strip_suffix("Id").map(type_name) {
        _ if *passed == Passed::Text => ("string".into(), format!("{context}.Copy({name})")),
        Some(thing) => (thing.clone(), format!("new {thing}({context}, {name})")),
        None => (kind, name.into()),
    }
}
