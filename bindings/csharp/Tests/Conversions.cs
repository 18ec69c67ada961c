using System;
using Mantlet;

internal static partial class Tests
{
    private static Vec3 Cross(Vec3 a, Vec3 b) => new Vec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

    // v + 2·u × (u × v + w·v), which is how all three turn a vector.
    private static Vec3 Turned(Quat q, Vec3 v)
    {
        var u = new Vec3(q.X, q.Y, q.Z);
        var t = Cross(u, v);
        t = Cross(u, new Vec3(t.X + q.W * v.X, t.Y + q.W * v.Y, t.Z + q.W * v.Z));
        return new Vec3(v.X + 2 * t.X, v.Y + 2 * t.Y, v.Z + 2 * t.Z);
    }

    private static bool IsNear(Vec3 a, Vec3 b) => IsNear(a.X, b.X) && IsNear(a.Y, b.Y) && IsNear(a.Z, b.Z);

    public static void ForwardAndRightStaySo()
    {
        var right = Turned(Frame.Facing(default, Math.PI / 2).Rotation, new Vec3(0, 0, 1));
        Check(IsNear(Axes.Unity.Vector(right), new Vec3(1, 0, 0)) && IsNear(Axes.Godot.Vector(right), new Vec3(1, 0, 0)));
        Check(Axes.Unity.Vector(new Vec3(0, 2, 1)).Z == 1 && Axes.Godot.Vector(new Vec3(0, 2, 1)).Z == -1);
    }

    public static void TurnsAndTorquesAgreeWithPoints()
    {
        var (turn, arm, force) = (new Quat(0.1, 0.7, -0.5, 0.5), new Vec3(1, 2, 3), new Vec3(-4, 5, 7));
        foreach (var axes in new[] { Axes.Unity, Axes.Godot })
        {
            Check(IsNear(axes.Vector(Turned(turn, arm)), Turned(axes.Rotation(turn), axes.Vector(arm))));
            Check(IsNear(axes.Spin(Cross(arm, force)), Cross(axes.Vector(arm), axes.Vector(force))));
        }
    }

#if UNITY_5_3_OR_NEWER && GODOT
    public static void EachEnginesQuarterTurnToTheRightIsOurs()
    {
        var (ours, half) = (Frame.Facing(new Vec3(-1, 2, 3), Math.PI / 2), (float)Math.Sqrt(0.5));
        var unity = new UnityEngine.Transform { position = ours.Origin.ToUnity(), rotation = ours.Rotation.ToUnity() };
        Check(unity.position.x == 1 && unity.position.z == 3 && IsNear(unity.rotation.y * unity.rotation.w, 0.5));
        var godot = new Godot.Transform3D(new Godot.Basis(new Godot.Quaternion(0, -half, 0, half)), new Godot.Vector3(1, 2, -3));
        foreach (var frame in new[] { unity.ToMantlet(), godot.ToMantlet(), ours.ToGodot().ToMantlet() })
        {
            Check(IsNear(frame.Origin, ours.Origin) && IsNear(Turned(frame.Rotation, new Vec3(0, 0, 1)), new Vec3(-1, 0, 0)));
        }
        Check(new Vec3(0, 1, 0).ToUnitySpin().y == -1 && new UnityEngine.Vector3(0, 1, 0).ToMantletSpin().Y == -1);
    }
#endif
}
