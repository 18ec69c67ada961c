// The few members of each engine's API that the conversions use. Neither engine is at hand in CI.
#pragma warning disable CS1591

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct Ray
    {
        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
    }
}

namespace Godot
{
    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float X, Y, Z, W;
        public Quaternion(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    }

    public readonly struct Basis
    {
        private readonly Quaternion rotation;
        public Basis(Quaternion quaternion) => rotation = quaternion;
        public Quaternion GetRotationQuaternion() => rotation;
    }

    public struct Transform3D
    {
        public Basis Basis;
        public Vector3 Origin;
        public Transform3D(Basis basis, Vector3 origin) => (Basis, Origin) = (basis, origin);
    }
}
