namespace Mantlet
{
    /// <summary>
    /// A game engine's axes. Each conversion only changes signs, so it is exact, and it is its own inverse: the same
    /// call goes to Mantlet's axes and back.
    /// </summary>
    public sealed class Axes
    {
        private readonly double x, z;

        private Axes(double x, double z) => (this.x, this.z) = (x, z);

        /// <summary>Left-handed, with +X right and +Z forward.</summary>
        public static Axes Unity { get; } = new Axes(-1, 1);

        /// <summary>Right-handed, with +X right and -Z forward, which is the way that a node looks.</summary>
        public static Axes Godot { get; } = new Axes(-1, -1);

        /// <summary>A point, a velocity or a force.</summary>
        public Vec3 Vector(Vec3 vector) => new Vec3(x * vector.X, vector.Y, z * vector.Z);

        /// <summary>An angular velocity or a torque, which a mirror also reverses.</summary>
        public Vec3 Spin(Vec3 spin) => new Vec3(z * spin.X, x * z * spin.Y, x * spin.Z);

        /// <summary>A rotation.</summary>
        public Quat Rotation(Quat rotation)
        {
            var axis = Spin(new Vec3(rotation.X, rotation.Y, rotation.Z));
            return new Quat(axis.X, axis.Y, axis.Z, rotation.W);
        }
    }
}
