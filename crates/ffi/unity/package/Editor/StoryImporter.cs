#nullable enable
using System.IO;
using UnityEditor.AssetImporters;

namespace Fatima.Unity
{
    /// <summary>Makes a <see cref="StoryAsset"/> of each <c>.fatima</c> file, and shows its mistakes in the console.</summary>
    [ScriptedImporter(1, "fatima")]
    public sealed class StoryImporter : ScriptedImporter
    {
        /// <summary>Turn this off for a file that is only included by others, or that uses your own meta-beliefs.</summary>
        public bool showsMistakes = true;

        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext context)
        {
            string? Read(string path)
            {
                // Even a file that is missing is depended on, so that making it imports the story again.
                if (path != context.assetPath) context.DependsOnSourceAsset(path);
                return File.Exists(path) ? File.ReadAllText(path) : null;
            }

            var asset = StoryAsset.Of(StoryFiles.Gather(context.assetPath, Read));
            context.AddObjectToAsset("story", asset);
            context.SetMainObject(asset);
            if (!showsMistakes) return;
            try
            {
                using var scenario = asset.Open();
                if (scenario.Warnings != "") context.LogImportWarning(scenario.Warnings);
            }
            catch (FatimaException mistakes)
            {
                context.LogImportError(mistakes.Message);
            }
        }
    }
}
