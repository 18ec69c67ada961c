namespace Mantlet
{
    public partial struct Vec3
    {
        /// <summary>In Mantlet's axes: left, up and forward.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override readonly string ToString() => System.FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>In Mantlet's axes.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);
    }

    public partial struct Frame
    {
        /// <summary>In Mantlet's axes.</summary>
        public Frame(Vec3 origin, Quat rotation) => (Origin, Rotation) = (origin, rotation);

        /// <summary>At the origin, and not turned.</summary>
        public static Frame Identity => new Frame(default, Quat.Identity);

        /// <summary>
        /// A level frame that faces <c>heading</c> radians to the right of +Z, with the same bits on every platform.
        /// </summary>
        public static Frame Facing(Vec3 origin, double heading) => Native.mantlet_facing(origin, heading);
    }

    public partial struct Ray3
    {
        /// <summary>In Mantlet's axes.</summary>
        public Ray3(Vec3 origin, Vec3 direction) => (Origin, Direction) = (origin, direction);
    }

    public partial struct Shot
    {
        /// <summary>A nominal shot from a muzzle at the ray's origin.</summary>
        public Shot(ShellId shell, Ray3 ray) : this() => (Shell, Ray) = (shell, ray);
    }
}
