#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Mantlet
{
    /// <summary>Between Unity's types and axes, and Mantlet's.</summary>
    public static class UnityConversions
    {
        /// <summary>A point, a velocity or a force.</summary>
        public static Vec3 ToMantlet(this Vector3 vector) => Axes.Unity.Vector(Widen(vector));

        /// <summary>An angular velocity or a torque.</summary>
        public static Vec3 ToMantletSpin(this Vector3 spin) => Axes.Unity.Spin(Widen(spin));

        /// <summary>A rotation.</summary>
        public static Quat ToMantlet(this Quaternion turn) => Axes.Unity.Rotation(new Quat(turn.x, turn.y, turn.z, turn.w));

        /// <summary>A ray.</summary>
        public static Ray3 ToMantlet(this Ray ray) => new Ray3(ray.origin.ToMantlet(), ray.direction.ToMantlet());

        /// <summary>Where it is in the world, without its scale.</summary>
        public static Frame ToMantlet(this Transform it) => new Frame(it.position.ToMantlet(), it.rotation.ToMantlet());

        /// <summary>A point, a velocity or a force.</summary>
        public static Vector3 ToUnity(this Vec3 vector) => Narrow(Axes.Unity.Vector(vector));

        /// <summary>An angular velocity or a torque.</summary>
        public static Vector3 ToUnitySpin(this Vec3 spin) => Narrow(Axes.Unity.Spin(spin));

        /// <summary>A rotation.</summary>
        public static Quaternion ToUnity(this Quat rotation)
        {
            var turn = Axes.Unity.Rotation(rotation);
            return new Quaternion((float)turn.X, (float)turn.Y, (float)turn.Z, (float)turn.W);
        }

        private static Vec3 Widen(Vector3 it) => new Vec3(it.x, it.y, it.z);

        private static Vector3 Narrow(Vec3 it) => new Vector3((float)it.X, (float)it.Y, (float)it.Z);
    }
}
#endif
