using System;
using System.Globalization;
using Mantlet;

internal static partial class Tests
{
    public static void ASlopeAddsToTheArmor()
    {
        using var pose = PoseOf("crate");
        pose.Set(Frame.Facing(default, Math.PI / 6), null);
        var passage = pose.Shoot(Dart());
        Hit[] buffer = null;
        var hits = context.LastHits(ref buffer);

        var effective = 40 / Math.Cos(Math.PI / 6);
        Check(passage.Outcome == Outcome.Penetrated && passage.FliesOn && passage.Onward.Wear.IsWorn);
        Check(IsNear(passage.Onward.Wear.Share, 1 - 2 * effective / 100));
        Check(hits.Length == 2 && hits[0].Entering && !hits[1].Entering);
        Check(context[hits[0].Zone] == "front" && hits[1].Zone == context.Name("back"));
        Check(IsNear(hits[0].EffectiveMm, effective) && IsNear(hits[0].Damage, 50));
    }

    public static void BatchesFillSpans()
    {
        using var pose = PoseOf("crate");
        using var mesh = context.CreatePartMesh(context.FindUnitType("crate"), 0);
        var rays = new[] { new Ray3(new Vec3(5, 1, 9), new Vec3(0, 0, -1)), Dart().Ray };
        var (offsets, summaries, buffer) = (new uint[3], new ShotSummary[2], new Crossing[1]);
        var crossings = mesh.CrossingsBatch(rays, offsets, ref buffer);
        Check(offsets[1] == 0 && offsets[2] == 2 && IsNear(crossings[1].Distance, 101) && crossings[1].Cosine == -1);
        pose.ShootBatch(Dart(), rays, summaries);
        Check(summaries[0].Outcome == Outcome.Miss && IsNear(summaries[1].DistanceM, 99));
    }

    public static void AUnitIsHurtAndLoadedAgain()
    {
        var crate = context.FindUnitType("crate");
        using var unit = context.CreateUnit(crate, 1, 0);
        using var pose = PoseOf("crate");
        (byte[] bytes, HealthEvent[] events, ConditionState[] conditions) = (null, null, null);
        var saved = unit.Save(ref bytes);
        unit.TakeShot(pose, Dart());
        Check(context.LastHealthEvents(ref events)[0].Hp == 50);

        unit.SetHp(crate.Find(Member.Component, "engine"), 0);
        Check(unit.Stat(Stat.TopSpeed, 0) == 0 && unit.Explain(Stat.TopSpeed, 0).Contains("engine"));
        unit.Load(saved);
        Check(unit.Stat(Stat.TopSpeed, 0) > 0);
        unit.SetCondition(0, "fire", true);
        Check(unit.Conditions(ref conditions).Length == 1);
        unit.SetCondition(0, "fire", false);
        Check(unit.Conditions(ref conditions).IsEmpty);
    }

    public static void ASwingCuts()
    {
        using var enemy = context.CreateUnit(context.FindUnitType("duelist"), 1, 0);
        using var pose = PoseOf("duelist");
        using var swing = context.CreateSwing(context.FindWeapon("longsword"), Stroke.Cut, 0.22, 1.13);
        enemy.Pose(Frame.Facing(new Vec3(0, 0, 0.7), 3), pose);
        var butt = new Vec3(0, 1.2, 0);
        var step = new SwingStep { BodyBefore = pose, BodyAfter = pose, TimeS = 0.05 };
        (step.BladeBefore, step.BladeAfter) = (Frame.Facing(butt, -1.5), Frame.Facing(butt, 0));
        var touch = swing.Advance(step);
        Check(touch.Touched && IsNear(touch.Strike.SpeedMS, 30 * touch.Strike.AlongM));

        Wound[] wounds = null;
        enemy.TakeStrike(pose, touch.Strike);
        Check(context.LastWounds(ref wounds)[0].Part == touch.Strike.Part);
    }

    public static void EachFightEndsInItsPinnedHash()
    {
        Check(pinned.Length >= 3);
        (BattleEvent[] events, Combatant[] units) = (null, null);
        foreach (var words in Array.ConvertAll(pinned, line => line.Split(' ')))
        {
            using var battle = context.CreateBattle(words[0], ulong.Parse(words[1], CultureInfo.InvariantCulture));
            var losses = 0;
            while (battle.Info().Verdict == Verdict.Undecided)
            {
                battle.Step(null);
                foreach (ref var it in battle.Events(ref events))
                {
                    if (it.Kind == EventKind.Health && it.Data.Health.Change >= HealthChange.Destroyed) losses++;
                }
            }
            Check(battle.Hash() == Convert.ToUInt64(words[2], 16));
            foreach (var it in battle.Combatants(ref units)) losses -= new Unit(context, it.Unit).Info().IsDestroyed ? 1 : 0;
            Check(losses == 0);
        }
    }

    public static void PlayMakesNoGarbage()
    {
        using var unit = context.CreateUnit(context.FindUnitType("medium"), 1, 0);
        using var pose = PoseOf("medium");
        using var battle = context.CreateBattle("tank-duel", 1);
        using var snapshot = battle.Clone();
        var (hits, lines, events, shots) = (new Hit[16], new Line[4096], new BattleEvent[256], new Shot[1]);
        var (changes, commands) = (new HealthEvent[64], new[] { new Command { Order = Order.Drive, Throttle = 1 } });
        var (shot, rays, summaries) = (Dart(), new[] { Dart().Ray }, new ShotSummary[1]);
        var letters = 0;
        void Tick()
        {
            unit.WorkGuns(Frame.Identity, 0, 0, 0.1);
            unit.Fire(0, Frame.Identity, ref shots);
            unit.Pose(Frame.Identity, pose);
            unit.TakeShot(pose, shot);
            foreach (ref var hit in context.LastHits(ref hits)) letters += context[hit.Zone].Length;
            context.LastHealthEvents(ref changes);
            context.LastPath(10, ref lines);
            pose.ShootBatch(shot, rays, summaries);
            battle.Step(commands);
            battle.Events(ref events);
            snapshot.CopyFrom(battle);
        }

        Tick();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var tick = 0; tick < 1000; tick++) Tick();
        Check(GC.GetAllocatedBytesForCurrentThread() == before && letters > 1000);

        // The meter works.
        context.NameText(hits[0].Zone);
        Check(GC.GetAllocatedBytesForCurrentThread() > before);
    }
}
