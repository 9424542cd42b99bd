#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Fatima
{
    /// <summary>The functions of fatima.h. Strings are marshalled by hand, which every runtime supports.</summary>
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "fatima_ffi";
#endif
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void Compute(IntPtr userData, IntPtr who, IntPtr arguments, uint arity);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void Release(IntPtr userData);

        [StructLayout(LayoutKind.Sequential)]
        internal struct MetaBelief
        {
            internal IntPtr Name;
            internal uint Arity;
            internal IntPtr Compute;
            internal IntPtr Release;
            internal IntPtr UserData;
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_open(byte[] options, MetaBelief[] metaBeliefs, UIntPtr count, out ulong session);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_request(ulong session, byte[] request, out IntPtr reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_warnings(ulong session, out IntPtr warnings);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_copy(ulong session, out ulong copy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_close(ulong session);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_answer(byte[] value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int fatima_fail(byte[] message);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void fatima_free(IntPtr text);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr fatima_error();

        /// <summary>A C string. A NUL would cut it short, and half a surrogate pair is no text.</summary>
        internal static byte[] Bytes(string text) =>
            text.IndexOf('\0') < 0 ? Strict.GetBytes(text + "\0") : throw new ArgumentException("the text holds a NUL");

        internal static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        /// <summary>Reads a string that the library gave, and frees it.</summary>
        internal static string Take(IntPtr text)
        {
            try { return Read(text); }
            finally { fatima_free(text); }
        }

        internal static void Check(int status)
        {
            if (status != 0) throw new FatimaException(Read(fatima_error()));
        }
    }

    /// <summary>IL2CPP knows this attribute by its name, and then makes a static method callable from C.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        internal MonoPInvokeCallbackAttribute(Type delegateType) { }
    }
}
