// game.rs in C#. It answers each line of input, such as `step(60)`, with its CPU seconds and its sum.
using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using Mantlet;

// This process's CPU time in microseconds, finer than .NET tells it.
[DllImport("libc")]
static extern long clock();

using var context = new Context();
context.LoadText(File.ReadAllText("front.toml"));
var smallPack = File.ReadAllText("small.toml");
var type = context.FindUnitType("medium");
var (mesh, pose) = (context.CreatePartMesh(type, 0), context.CreatePose(type));
var shot = new Shot { Shell = context.FindShell("75mm-shot") };
var rays = MemoryMarshal.Cast<byte, Ray3>(File.ReadAllBytes("rays.bin").AsSpan()).ToArray();
var (offsets, summaries) = (new uint[rays.Length + 1], new ShotSummary[rays.Length]);
var (crossings, hits) = (Array.Empty<Crossing>(), Array.Empty<Hit>());
var (events, bytes) = (Array.Empty<BattleEvent>(), Array.Empty<byte>());
Battle battle = default, snapshot = default;

while (Console.ReadLine()?.Split('(', ')') is { } words)
{
    var (count, before) = (int.Parse(words[1], CultureInfo.InvariantCulture), clock());
    var sum = Play(words[0], count);
    var seconds = (clock() - before) * 1e-6;
    Console.WriteLine(FormattableString.Invariant($"{seconds} {sum}"));
}

double Play(string job, int count)
{
    var sum = 0.0;
    switch (job)
    {
        case "crossings":
            var found = mesh.CrossingsBatch(rays.AsSpan(0, count), offsets.AsSpan(0, count + 1), ref crossings);
            return found.Length + found[^1].Distance;
        case "shots":
            pose.ShootBatch(shot, rays.AsSpan(0, count), summaries.AsSpan(0, count));
            for (var i = 0; i < count; i += 100) sum += summaries[i].EffectiveMm;
            return sum;
        case "pack":
            while (count-- > 0)
            {
                using var own = new Context();
                own.LoadText(smallPack);
                sum += own.CreateUnit(own.FindUnitType("ace"), 1, 0).Stat(Stat.Reload, 0);
            }
            return sum;
        case "ray":
            for (var i = 0; i < count; i++)
            {
                foreach (var it in mesh.Crossings(rays[i], 1e9, ref crossings)) sum += it.Distance;
            }
            return sum;
        case "shot":
            for (var first = 0; first < count; first += 4)
            {
                using var unit = context.CreateUnit(type, 1, 0);
                foreach (var ray in rays.AsSpan(first, 4))
                {
                    unit.TakeShot(pose, new Shot(shot.Shell, ray));
                    foreach (var hit in context.LastHits(ref hits)) sum += hit.EffectiveMm;
                }
            }
            return sum;
        case "step":
            while (count-- > 0)
            {
                battle.Step(default);
                foreach (var it in battle.Events(ref events)) sum += it.Kind == EventKind.Fired ? 1 : 0;
            }
            return sum;
        case "copy":
            while (count-- > 0)
            {
                snapshot.CopyFrom(battle);
                battle.CopyFrom(snapshot);
            }
            return sum;
        case "save":
            while (count-- > 0)
            {
                var saved = battle.Save(ref bytes);
                battle.Load(saved);
                sum += saved.Length;
            }
            return sum;
        case "hash":
            return (uint)battle.Hash();
        default:
            battle.Dispose();
            snapshot.Dispose();
            battle = context.CreateBattle(job == "duel" ? "tank-duel" : "front", (ulong)count);
            snapshot = battle.Clone();
            return sum;
    }
}
