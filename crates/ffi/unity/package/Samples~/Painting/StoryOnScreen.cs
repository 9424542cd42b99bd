using System;
using Fatima.Unity;
using UnityEngine;

/// <summary>Shows a story with no other interface. Add it to a game object, and drag painting.fatima onto its Story Runner.</summary>
[RequireComponent(typeof(StoryRunner))]
public sealed class StoryOnScreen : MonoBehaviour
{
    private StoryRunner runner;
    private string transcript = "";
    private string[] choices = Array.Empty<string>();

    private void Awake()
    {
        runner = GetComponent<StoryRunner>();
        runner.onLine.AddListener((who, words) => transcript += who == "" ? $"{words}\n" : $"{who}: {words}\n");
        runner.onEmotion.AddListener((who, emotion, _) => transcript += $"({who} feels {emotion}.)\n");
        runner.onChoices.AddListener(offered => choices = offered);
    }

    private void OnGUI()
    {
        GUILayout.Label(transcript);
        var shown = choices;
        for (var position = 0; position < shown.Length; position++)
            if (GUILayout.Button(shown[position])) runner.Choose(position);
    }
}
