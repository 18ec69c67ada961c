#if GODOT
using Godot;

namespace Mantlet
{
    /// <summary>Between Godot's types and axes, and Mantlet's. A unit faces the way that its node looks.</summary>
    public static class GodotConversions
    {
        /// <summary>A point, a velocity or a force.</summary>
        public static Vec3 ToMantlet(this Vector3 vector) => Axes.Godot.Vector(new Vec3(vector.X, vector.Y, vector.Z));

        /// <summary>A transform, without its scale.</summary>
        public static Frame ToMantlet(this Transform3D transform)
        {
            var turn = transform.Basis.GetRotationQuaternion();
            return new Frame(transform.Origin.ToMantlet(), Axes.Godot.Rotation(new Quat(turn.X, turn.Y, turn.Z, turn.W)));
        }

        /// <summary>A point, a velocity or a force. Both are right-handed, so also a torque.</summary>
        public static Vector3 ToGodot(this Vec3 vector)
        {
            var it = Axes.Godot.Vector(vector);
            return new Vector3((float)it.X, (float)it.Y, (float)it.Z);
        }

        /// <summary>A frame.</summary>
        public static Transform3D ToGodot(this Frame frame)
        {
            var turn = Axes.Godot.Rotation(frame.Rotation);
            var basis = new Basis(new Quaternion((float)turn.X, (float)turn.Y, (float)turn.Z, (float)turn.W));
            return new Transform3D(basis, frame.Origin.ToGodot());
        }
    }
}
#endif
