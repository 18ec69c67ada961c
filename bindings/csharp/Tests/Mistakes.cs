using System;
using System.Reflection;
using Mantlet;

internal static partial class Tests
{
    public static void MistakesAreThrown()
    {
        var pose = PoseOf("crate");
        Check(Fails(Status.BadPointer, "null", () => context.FindShell(null)));
        Check(Fails(Status.BadPack, "`därt`", () => context.FindShell("därt")));
        Check(Fails(Status.Invalid, "NaN", () => pose.Set(Frame.Facing(default, double.NaN), null)));
        Check(Fails(Status.Invalid, "rotation", () => pose.Set(default, null)));
        Check(Fails(Status.Invalid, "needs 2", () => pose.ShootBatch(Dart(), new Ray3[2], new ShotSummary[1])));
        Check(Fails(Status.Invalid, "kind of member", () => context.FindUnitType("crate").Find((Member)9, "x")));
        Thrown<ArgumentNullException>(() => default(HullPose).Shoot(Dart()));

        pose.Dispose();
        pose.Dispose();
        Check(Fails(Status.StaleId, "pose", () => pose.Shoot(Dart())));
    }

    public static void WhatOutlivesItsContextIsSafe()
    {
        var other = new Context();
        var battle = other.CreateBattle("sword-duel", 1);
        Check(Fails(Status.StaleId, "battle", () => new Battle(context, battle).Step(null)));
        other.Dispose();
        Thrown<ObjectDisposedException>(() => battle.Step(null));
        battle.Dispose();
    }

    // Every function of the C API, with every pointer null and every id zero.
    public static void NothingAtAllIsRefusedEverywhere()
    {
        var native = typeof(Context).Assembly.GetType("Mantlet.Native");
        var refused = 0;
        foreach (var function in native.GetMethods(BindingFlags.NonPublic | BindingFlags.Static))
        {
            if (function.ReturnType != typeof(Status)) continue;
            var arguments = new object[function.GetParameters().Length];
            using var own = function.Name == "mantlet_unload_packs" ? new Context() : null;
            arguments[0] = own ?? context;
            var status = (Status)function.Invoke(null, arguments);
            var needsNothing = function.Name.Contains("_last_")
                || function.Name is "mantlet_unload_packs" or "mantlet_name_text" or "mantlet_create_mesh";
            Check(status != Status.Bug && (needsNothing || status != Status.Ok));
            refused += status == Status.Ok ? 0 : 1;
        }
        Check(refused > 60);
    }
}
