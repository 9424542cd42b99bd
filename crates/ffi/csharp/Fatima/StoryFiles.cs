#nullable enable
using System;
using System.Collections.Generic;

namespace Fatima
{
    /// <summary>Finds the files of a story, for a game that cannot leave the reading to the library.</summary>
    public static class StoryFiles
    {
        /// <summary>The texts of a file, of all that it includes and of their translations, for <see cref="Scenario.Read"/>.</summary>
        /// <param name="main">The path of the script or the native file, with <c>/</c> between its parts.</param>
        /// <param name="read">Gives the text at a path, or null if there is no such file. It is asked once for each.</param>
        public static Dictionary<string, string> Gather(string main, Func<string, string?> read)
        {
            var files = new Dictionary<string, string>();
            var asked = new HashSet<string>();
            var wanted = new Queue<string>(new[] { main });
            while (wanted.Count > 0)
            {
                var name = wanted.Dequeue();
                if (!asked.Add(name) || !(read(name) is string text)) continue;
                files[name] = text;
                Native.Check(Native.fatima_files_needed(Native.Bytes(name), Native.Bytes(text), out var needed));
                foreach (var other in Json.Parse(Native.Take(needed)).Items) wanted.Enqueue(other.Text!);
            }
            return files;
        }
    }
}
