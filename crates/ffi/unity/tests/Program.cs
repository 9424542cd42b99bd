// Runs the assembled package under Mono, in a folder that has the sample in Assets/Painting.
using System;
using System.IO;
using System.Reflection;
using Fatima;
using Fatima.Unity;
using UnityEditor.AssetImporters;
using UnityEngine;

internal static class Program
{
    private static void Main()
    {
        ImportsIncludesAndReportsMistakes();
        PlaysTheSample();
        FramesLeaveNoGarbage();
        Console.WriteLine("The Unity package passes under Mono.");
    }

    private static AssetImportContext Import(string path, string text = null)
    {
        if (text != null) File.WriteAllText(path, text);
        var context = new AssetImportContext { assetPath = path };
        new StoryImporter().OnImportAsset(context);
        return context;
    }

    private static Action Message(object receiver, string name) =>
        (Action)receiver.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic).CreateDelegate(typeof(Action), receiver);

    private static void ImportsIncludesAndReportsMistakes()
    {
        var whole = Import("Assets/main.fatima", "include Painting/painting.fatima\ncharacter Zoë\n");
        Equal(true, whole.Dependencies.Contains("Assets/Painting/painting.fatima"));
        Equal("", string.Concat(whole.Log));
        using (var scenario = ((StoryAsset)whole.mainObject).Open()) Equal("Ann You Zoë", string.Join(" ", scenario.Characters));

        var broken = Import("Assets/broken.fatima", "character Bo\ninclude gone.fatima\n");
        Equal(true, broken.Log[0].Contains("broken.fatima:2") && broken.Dependencies.Contains("Assets/gone.fatima"));
    }

    private static void PlaysTheSample()
    {
        var runner = new StoryRunner { story = (StoryAsset)Import("Assets/Painting/painting.fatima").mainObject };
        var screen = new StoryOnScreen();
        var endings = 0;
        MonoBehaviour.Sibling = runner;
        runner.onEnded.AddListener(() => endings++);
        Message(screen, "Awake")();
        Message(runner, "Start")();
        Time.deltaTime = 1 / 60f;
        for (var frame = 0; frame < 1200; frame++)
        {
            GUILayout.Clicked = frame == 600 ? "Is it the right way up?" : null;
            Message(runner, "Update")();
            Message(screen, "OnGUI")();
        }
        Equal("Ann: I painted this myself. What do you think?\nYou: Is it the right way up?\n(Ann feels Anger.)\nAnn: The door is behind you.\n", GUILayout.Shown);
        Equal(1, endings);
        Message(runner, "OnDestroy")();
    }

    private static long GarbageOf(Action frame)
    {
        frame();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var count = 0; count < 1000; count++) frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static void FramesLeaveNoGarbage()
    {
        var runner = new StoryRunner { story = (StoryAsset)Import("Assets/Painting/painting.fatima").mainObject, player = "", secondsPerTick = 1000 };
        runner.Options.MetaBeliefs.Add(new MetaBelief("Half", 1, (_, x) => x[0].Number / 2 ?? throw new InvalidOperationException("no number")));
        Message(runner, "Start")();
        var scenario = runner.Playing.Scenario;
        Equal(0L, GarbageOf(Message(runner, "Update")));
        Equal(0L, GarbageOf(() =>
        {
            scenario.Tick(1 / 60.0);
            scenario.Advance(1 / 60.0);
            scenario.TellNumber("Ann", "Distance(Zoë)", 2.5);
            scenario.AskNumber("Ann", "Mood(SELF)");
        }));
        // The measure can see garbage.
        Equal(true, GarbageOf(() => scenario.Ask("Ann", "Mood(SELF)")) > 100_000);
        Equal(2.5, scenario.AskNumber("Ann", "Distance(Zoë)"));
        Equal(null, scenario.AskNumber("Ann", "Distance(Bo)"));
        Equal(2.0, scenario.AskNumber("Ann", "Half(4)"));
        try { Equal(-1.0, scenario.AskNumber("Ann", "Half(Pie)")); }
        catch (FatimaException refusal) { Equal("no number", refusal.InnerException.Message); }
    }

    private static void Equal<T>(T expected, T found)
    {
        if (!Equals(expected, found)) throw new Exception($"expected {expected}, found {found}");
    }
}
