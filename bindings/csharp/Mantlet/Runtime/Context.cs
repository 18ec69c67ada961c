using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Mantlet
{
    /// <summary>
    /// Owns the packs, and everything that is made from them. One thread may use it at a time.
    /// Disposing it frees all that is in it, and so does its finalizer.
    /// </summary>
    public sealed partial class Context : SafeHandle
    {
        private readonly Dictionary<Name, string> texts = new Dictionary<Name, string>();

        /// <summary>Makes a context that has the built-in packs.</summary>
        public Context() : base(IntPtr.Zero, ownsHandle: true)
        {
            SetHandle(Native.mantlet_create_context());
            if (IsInvalid) throw new MantletException(Status.Bug, "the built-in packs did not load");
        }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>As <see cref="NameText"/>, but the string is made only once.</summary>
        public string this[Name name] => texts.TryGetValue(name, out var text) ? text : texts[name] = NameText(name);

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            Native.mantlet_destroy_context(ref handle);
            return true;
        }

        internal void Check(Status status)
        {
            if (status != Status.Ok) throw new MantletException(status, Copy(Native.mantlet_last_error(this)));
        }

        // Disposing twice does nothing, as is usual. Nor does disposing a unit that is a battle's.
        internal void CheckFreed(Status status)
        {
            if (status != Status.StaleId && status != Status.Invalid) Check(status);
        }

        // Whether the results did not fit, and the call must be made again with the larger array.
        internal bool Grew<T>(Status status, ref T[] buffer, uint count)
        {
            if (status == Status.TooSmall) buffer = new T[count + count / 2];
            else Check(status);
            return status == Status.TooSmall;
        }

        internal string Copy(IntPtr text)
        {
            var copy = Marshal.PtrToStringUTF8(text);
            // The text is the context's, so its finalizer must wait.
            GC.KeepAlive(this);
            return copy;
        }
    }

    /// <summary>A call that failed. It has changed no unit, pose or battle.</summary>
    public sealed class MantletException : Exception
    {
        internal MantletException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of mistake.</summary>
        public Status Status { get; }
    }

    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        // There, the static library is linked into the game.
        private const string Library = "__Internal";
#else
        private const string Library = "mantlet";
#endif
    }
}
