#nullable enable
using System;
using System.Globalization;

namespace Fatima
{
    /// <summary>A belief's value: a symbol, a number, a truth or nothing. The culture never matters.</summary>
    public readonly struct Value : IEquatable<Value>
    {
        private readonly string? text;

        private Value(string? text) => this.text = text == "-" ? null : text;

        /// <summary>No value, which is written <c>-</c>.</summary>
        public static Value None => default;

        /// <summary>Whether there is no value.</summary>
        public bool IsNone => text == null;

        /// <summary>The number, if it is one.</summary>
        public double? Number =>
            double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var number) && double.IsFinite(number)
                ? number
                : (double?)null;

        /// <summary>The truth, if it is one.</summary>
        public bool? Truth => bool.TryParse(text, out var truth) ? truth : (bool?)null;

        /// <summary>A name, such as <c>Cellar</c>.</summary>
        public static implicit operator Value(string? name) => new Value(name);

        /// <summary>A number.</summary>
        public static implicit operator Value(double number) => new Value(Json.Write(number));

        /// <summary>A truth.</summary>
        public static implicit operator Value(bool truth) => new Value(truth ? "True" : "False");

        /// <summary>Whether both are spelled alike, whatever the case.</summary>
        public bool Equals(Value other) => StringComparer.OrdinalIgnoreCase.Equals(text, other.text);

        /// <inheritdoc/>
        public override bool Equals(object? other) => other is Value value && Equals(value);

        /// <inheritdoc/>
        public override int GetHashCode() => StringComparer.OrdinalIgnoreCase.GetHashCode(ToString());

        /// <summary>As rules write it.</summary>
        public override string ToString() => text ?? "-";
    }
}
