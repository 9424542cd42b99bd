#nullable enable
using System;
using System.Collections.Generic;

namespace Fatima
{
    /// <summary>A call failed, and changed nothing. The message has the place and a hint.</summary>
    public sealed class FatimaException : Exception
    {
        internal FatimaException(string message, Exception? cause = null) : base(message, cause) { }
    }

    /// <summary>Something that a character could do, can choose, or did.</summary>
    public class Act
    {
        internal Act(Json json)
        {
            Action = json["action"].Text!;
            Target = json["target"].Text;
            Utterance = json["utterance"].Text;
            Id = json["id"].Text;
            Style = json["style"].Text;
        }

        /// <summary>What, such as <c>Eat</c> or <c>Speak(Start, End, -, -)</c>.</summary>
        public string Action { get; }

        /// <summary>To whom or what.</summary>
        public Value Target { get; }

        /// <summary>The words, if it is a line of dialogue.</summary>
        public string? Utterance { get; }

        /// <summary>The id of the line, which names its audio file, if it is one.</summary>
        public string? Id { get; }

        /// <summary>The manner that the character's behavioural features give it, if any.</summary>
        public string? Style { get; }
    }

    /// <summary>Something that a character would like to do.</summary>
    public sealed class Decision : Act
    {
        internal Decision(Json json) : base(json) => Utility = json["utility"].Number ?? 0;

        /// <summary>The higher, the better.</summary>
        public double Utility { get; }
    }

    /// <summary>Something that a character did in a round.</summary>
    public sealed class Deed : Act
    {
        internal Deed(Json json) : base(json) => (Who, LineId) = (json["who"].Text!, json["line"].Text);

        /// <summary>The character.</summary>
        public string Who { get; }

        /// <summary>The id of the line, which names its audio file.</summary>
        public string? LineId { get; }
    }

    /// <summary>Something that a character feels.</summary>
    public sealed class Emotion
    {
        internal Emotion(Json json) =>
            (Type, Intensity, Target, Cause) = (json["type"].Text!, json["intensity"].Number ?? 0, json["target"].Text, json["cause"].Text);

        /// <summary>One of the 22 types, such as <c>Joy</c>.</summary>
        public string Type { get; }

        /// <summary>From 0 to 10.</summary>
        public double Intensity { get; }

        /// <summary>Whom it is toward.</summary>
        public Value Target { get; }

        /// <summary>The event that caused it.</summary>
        public Value Cause { get; }
    }

    /// <summary>How a character stands.</summary>
    public sealed class CharacterState
    {
        internal CharacterState(Json json) =>
            (Mood, Emotions, Details) = (json["mood"].Number ?? 0, json["emotions"].Map(it => new Emotion(it)), json);

        /// <summary>From -10 to 10.</summary>
        public double Mood { get; }

        /// <summary>What it feels, oldest first.</summary>
        public IReadOnlyList<Emotion> Emotions { get; }

        /// <summary>The whole reply to <c>state</c>, with beliefs, needs, plans and the rest.</summary>
        public Json Details { get; }
    }
}
