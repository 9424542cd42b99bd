// What the classes of Replies.Derived.cs have beyond the protocol's own types, and the reply to a call that failed.
#nullable enable
using System;

namespace Fatima
{
    /// <summary>A call failed, and changed nothing. The message has the place and a hint.</summary>
    public sealed class FatimaException : Exception
    {
        internal FatimaException(string message, Exception? cause = null) : base(message, cause) { }
    }

    public partial class Act
    {
        private readonly Json source;

        /// <summary>The manner that the character's behavioural features give it, if any.</summary>
        public string? Style => source["style"].Text;
    }

    public sealed partial class CharacterState
    {
        private readonly Json source;

        /// <summary>The whole reply to <c>state</c>, as JSON.</summary>
        public Json Details => source;
    }
}
