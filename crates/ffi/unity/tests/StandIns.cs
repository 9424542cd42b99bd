// Stand-ins for the few parts of Unity that the package uses, with the signatures that its manual gives.
// They let the package compile and run without Unity. They prove nothing about Unity itself.
using System;
using System.Collections.Generic;

namespace AOT
{
    public class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

namespace UnityEngine
{
    public class Object { }
    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>(); }
    public class MonoBehaviour : Object
    {
        public static Object Sibling;
        public T GetComponent<T>() where T : Object => (T)Sibling;
    }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public static class Time { public static float deltaTime; }
    public static class Debug { public static void LogError(object message, Object context) => throw new Exception(message.ToString()); }
    public static class GUILayout
    {
        public static string Shown, Clicked;
        public static void Label(string text) => Shown = text;
        public static bool Button(string text) => text == Clicked;
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent { Action all; public void AddListener(Action call) => all += call; public void Invoke() => all?.Invoke(); }
    public class UnityEvent<A> { Action<A> all; public void AddListener(Action<A> call) => all += call; public void Invoke(A a) => all?.Invoke(a); }
    public class UnityEvent<A, B> { Action<A, B> all; public void AddListener(Action<A, B> call) => all += call; public void Invoke(A a, B b) => all?.Invoke(a, b); }
    public class UnityEvent<A, B, C> { Action<A, B, C> all; public void AddListener(Action<A, B, C> call) => all += call; public void Invoke(A a, B b, C c) => all?.Invoke(a, b, c); }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }
    public sealed class AssetImportContext
    {
        public string assetPath;
        public UnityEngine.Object mainObject;
        public readonly List<string> Dependencies = new List<string>(), Log = new List<string>();
        public void DependsOnSourceAsset(string path) => Dependencies.Add(path);
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;
        public void LogImportError(string msg, UnityEngine.Object obj = null) => Log.Add(msg);
        public void LogImportWarning(string msg, UnityEngine.Object obj = null) => Log.Add(msg);
    }
}
