// Tests RANGE_PACK PINNED_HASHES. Each public method of `Tests` is one, and the first to fail ends the program.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using Mantlet;

internal static partial class Tests
{
    private static Context context;
    private static string[] pinned;

    private static void Main(string[] files)
    {
        pinned = File.ReadAllLines(files[1]);
        using (context = new Context())
        {
            context.AddFile("range.toml", File.ReadAllBytes(files[0]));
            context.LoadPack();
            var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
            foreach (var test in tests) test.Invoke(null, null);
            Console.WriteLine($"{tests.Length} tests passed");
        }
    }

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"the check on line {line} failed");
    }

    private static bool IsNear(double value, double expected) => Math.Abs(value - expected) < 1e-5;

    private static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    private static bool Fails(Status status, string words, Action action)
    {
        var error = Thrown<MantletException>(action);
        return error.Status == status && error.Message.Contains(words);
    }

    private static HullPose PoseOf(string type) => context.CreatePose(context.FindUnitType(type));

    private static Shot Dart() => new Shot(context.FindShell("dart"), new Ray3(new Vec3(0, 1, 100), new Vec3(0, 0, -1)));
}
