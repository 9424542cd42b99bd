#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Fatima.Unity
{
    /// <summary>A script, with the files that it includes and their translations.</summary>
    public sealed class StoryAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] private string[] paths = Array.Empty<string>();
        [SerializeField, HideInInspector] private string[] texts = Array.Empty<string>();

        /// <summary>An asset of some texts by their paths, as <see cref="StoryFiles.Gather"/> gives them.</summary>
        public static StoryAsset Of(IReadOnlyDictionary<string, string> files)
        {
            var asset = CreateInstance<StoryAsset>();
            asset.paths = files.Keys.ToArray();
            asset.texts = files.Values.ToArray();
            return asset;
        }

        /// <summary>A new scenario, which you must dispose of. It throws if the story has errors.</summary>
        public Scenario Open(Options? options = null) =>
            Scenario.Read(Enumerable.Range(0, paths.Length).ToDictionary(at => paths[at], at => texts[at]), options);
    }
}
