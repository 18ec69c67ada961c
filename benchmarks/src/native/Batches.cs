// Batches TYPE SHELL RAYS_FILE: for each line of input, times one batch and prints its seconds and its sum.
using System;
using System.IO;
using System.Runtime.InteropServices;
using Mantlet;

// This process's CPU time in microseconds, finer than .NET tells it.
[DllImport("libc")]
static extern long clock();

using var context = new Context();
var type = context.FindUnitType(args[0]);
var (mesh, pose) = (context.CreatePartMesh(type, 0), context.CreatePose(type));
var shot = new Shot { Shell = context.FindShell(args[1]) };
var rays = MemoryMarshal.Cast<byte, Ray3>(File.ReadAllBytes(args[2]).AsSpan()).ToArray();
var (offsets, summaries, buffer) = (new uint[rays.Length + 1], new ShotSummary[rays.Length], Array.Empty<Crossing>());

while (Console.ReadLine() is { } job)
{
    var (start, end, sum) = (clock(), 0L, 0.0);
    if (job == "shots")
    {
        pose.ShootBatch(shot, rays, summaries);
        end = clock();
        foreach (var it in summaries) sum += it.EffectiveMm;
    }
    else
    {
        var crossings = mesh.CrossingsBatch(rays, offsets, ref buffer);
        end = clock();
        foreach (var it in crossings) sum += it.Distance;
    }
    Console.WriteLine(FormattableString.Invariant($"{(end - start) * 1e-6} {sum}"));
}
