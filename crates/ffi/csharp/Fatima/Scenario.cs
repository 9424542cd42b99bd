#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;

namespace Fatima
{
    /// <summary>Which account of FAtiMA to follow where the paper and the C# toolkit differ.</summary>
    public enum Semantics
    {
        /// <summary>As the paper describes.</summary>
        Paper,
        /// <summary>As the C# toolkit behaves, less its faults.</summary>
        Toolkit,
    }

    /// <summary>How to open a scenario.</summary>
    public sealed class Options
    {
        /// <summary>The seed of every random choice.</summary>
        public ulong Seed { get; set; }

        /// <summary>Overrides what the files say.</summary>
        public Semantics? Semantics { get; set; }

        /// <summary>The language of the lines, such as <c>pt</c>.</summary>
        public string? Language { get; set; }

        /// <summary>Values that rules can ask your game for.</summary>
        public IList<MetaBelief> MetaBeliefs { get; } = new List<MetaBelief>();
    }

    /// <summary>
    /// A running scenario. Use it from one thread at a time, and dispose of it. A call that fails
    /// throws <see cref="FatimaException"/>, and changes nothing.
    /// </summary>
    public sealed class Scenario : IDisposable
    {
        private long handle;

        private Scenario(ulong handle) => this.handle = (long)handle;

        /// <summary>Frees a scenario that was not disposed of.</summary>
        ~Scenario() => Dispose();

        /// <summary>Opens a native file, the C# toolkit's two files, or an .iat, from disk.</summary>
        public static Scenario Open(IEnumerable<string> paths, Options? options = null) => Load("paths", paths, options);

        /// <summary>Opens files that are in memory, such as a TextAsset's, by name.</summary>
        public static Scenario Read(IReadOnlyDictionary<string, string> files, Options? options = null) => Load("files", files, options);

        private static Scenario Load(string kind, object source, Options? options)
        {
            options ??= new Options();
            var semantics = options.Semantics?.ToString().ToLowerInvariant();
            var json = Native.Bytes(Json.Object(new (string, object?)[]
            {
                (kind, source), ("seed", options.Seed), ("semantics", semantics), ("language", options.Language),
            }));
            var lent = options.MetaBeliefs.Select(it => it.Lend()).ToArray();
            try
            {
                Native.Check(Native.fatima_open(json, lent, (UIntPtr)lent.Length, out var session));
                return new Scenario(session);
            }
            finally
            {
                foreach (var it in lent) Marshal.FreeCoTaskMem(it.Name);
            }
        }

        private ulong Handle => handle != 0 ? (ulong)handle : throw new ObjectDisposedException(nameof(Scenario));

        /// <summary>Checks a call's status, and keeps the finalizer away until the call is over.</summary>
        private void Check(int status)
        {
            Native.Check(status);
            GC.KeepAlive(this);
        }

        /// <summary>What was doubtful in the files, or nothing.</summary>
        public string Warnings
        {
            get
            {
                Check(Native.fatima_warnings(Handle, out var text));
                return Native.Take(text);
            }
        }

        /// <summary>Those who are in the scene, in turn order.</summary>
        public IReadOnlyList<string> Characters => Call("describe")["characters"].Map(it => it.Text!);

        /// <summary>Everyone perceives an event, or only these do. It has no effects.</summary>
        public void Perceive(string @event, params string[] who) => Call("perceive", ("event", @event), ("who", who.Length > 0 ? who : null));

        /// <summary>A character does something: everyone perceives it, and then its effects.</summary>
        public void Act(string who, string action, Value target = default) =>
            Call("act", ("who", who), ("action", action), ("target", target.ToString()));

        /// <summary>Lets time pass. A fraction, such as a frame's, is fine.</summary>
        public void Tick(double ticks = 1) => Call("tick", ("n", ticks));

        /// <summary>Stores a belief, with no event.</summary>
        public void Tell(string who, string belief, Value value, double certainty = 1) =>
            Call("tell", ("who", who), ("belief", belief), ("value", value.ToString()), ("certainty", certainty));

        /// <summary>A character's value for a belief or a meta-belief.</summary>
        public Value Ask(string who, string belief) => Call("ask", ("who", who), ("belief", belief))["value"].Text;

        /// <summary>Every way in which conditions hold, from each variable to its value.</summary>
        public IReadOnlyList<IReadOnlyDictionary<string, Value>> Query(string who, params string[] conditions) =>
            Call("query", ("who", who), ("conditions", conditions))["solutions"]
                .Map(row => row.Members.ToDictionary(it => it.Key, it => (Value)it.Value.Text));

        /// <summary>What a character would like to do, best first.</summary>
        public IReadOnlyList<Decision> Decide(string who, string? layer = null) =>
            Call("decide", ("who", who), ("layer", layer))["decisions"].Map(it => new Decision(it));

        /// <summary>A character's mood, emotions and the rest.</summary>
        public CharacterState State(string who) => new CharacterState(Call("state", ("who", who)));

        /// <summary>Why a character would do what it would, and feels what it feels.</summary>
        public string Explain(string who) => Call("explain", ("who", who))["text"].Text!;

        /// <summary>Plays a round, in which everyone but the player acts and a tick passes.</summary>
        public IReadOnlyList<Deed> Step(string? player = null) => Call("step", ("player", player))["deeds"].Map(it => new Deed(it));

        /// <summary>What a player can do now.</summary>
        public IReadOnlyList<Act> Choices(string who) => Call("choices", ("who", who))["choices"].Map(it => new Act(it));

        /// <summary>Does one of a player's choices, counted from 0.</summary>
        public IReadOnlyList<Deed> Choose(string who, int choice) =>
            Call("choose", ("who", who), ("choice", choice))["deeds"].Map(it => new Deed(it));

        /// <summary>Everything that is needed to go on from here, as text.</summary>
        public string Save() => Call("save")["snapshot"].ToString();

        /// <summary>Goes on from a save, and says what in it no longer fits the scenario.</summary>
        public IReadOnlyList<string> Restore(string save) =>
            Request("{\"snapshot\":" + save + ",\"op\":\"load\"}")["notes"].Map(it => it.Text!);

        /// <summary>A scenario that goes on independently from the same point.</summary>
        public Scenario Copy()
        {
            Check(Native.fatima_copy(Handle, out var copy));
            return new Scenario(copy);
        }

        /// <summary>Any request of the session protocol, as JSON.</summary>
        public Json Request(string request)
        {
            MetaBelief.Thrown = null;
            var reply = Json.Parse(Send(request));
            return reply["ok"].Truth == true ? reply : throw new FatimaException(reply["error"].Text!, MetaBelief.Thrown);
        }

        /// <summary>As <see cref="Request"/>, but the reply stays text, and a refusal is no exception.</summary>
        public string Send(string request)
        {
            Check(Native.fatima_request(Handle, Native.Bytes(request), out var reply));
            return Native.Take(reply);
        }

        private Json Call(string op, params (string, object?)[] fields) => Request(Json.Object(fields.Prepend(("op", op))));

        /// <summary>Frees it. A second call does nothing.</summary>
        public void Dispose()
        {
            var open = Interlocked.Exchange(ref handle, 0);
            if (open != 0) Native.fatima_close((ulong)open);
            GC.SuppressFinalize(this);
        }
    }
}
