#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Tickless
{
    /// <summary>The numbers and plurals in a game's texts.</summary>
    public static class Texts
    {
        private static readonly Regex Parts = new Regex(@"\{\{|\}\}|\{\s*(?<place>[0-9]{1,9})\s*\}|\[(?<forms>[^\[\]{}|]*\|[^\[\]{}]*)\]");
        private static readonly Regex NamedForm = new Regex("^(zero|one|two|few|many|other):");

        /// <summary>Fills in a text such as "You have {0} [coin|coins]". A plural follows the number before it, or else the first.</summary>
        /// <param name="text">A description, or a line of the log.</param>
        /// <param name="numbers">The numbers that came with it.</param>
        /// <param name="format">How they are written.</param>
        /// <param name="pluralOf">Gives a number's CLDR category, such as "one" or "few". .NET has no such rules, so the default is English.</param>
        public static string Fill(string text, IReadOnlyList<Amount> numbers, NumberFormat? format = null, Func<Amount, string>? pluralOf = null)
        {
            Amount NumberOf(Match part) => numbers.ElementAtOrDefault(int.Parse(part.Groups["place"].Value, CultureInfo.InvariantCulture));
            var counted = Parts.Matches(text).FirstOrDefault(part => part.Groups["place"].Success);
            return Parts.Replace(text, part =>
            {
                if (part.Groups["place"].Success)
                {
                    counted = part;
                    return (format ?? NumberFormat.Default).Format(NumberOf(part));
                }
                if (!part.Groups["forms"].Success) return part.Value.Substring(1);
                return counted == null ? part.Value : FormOf(part.Groups["forms"].Value, (pluralOf ?? English)(NumberOf(counted)));
            });
        }

        private static string English(Amount count) => count == 1 || count == -1 ? "one" : "other";

        /// <summary>In "coin|coins" the first form is for one, and the last for all that no form is named for, as "few:…" is.</summary>
        private static string FormOf(string choices, string category)
        {
            var forms = choices.Split('|');
            bool Fits(string form, int place) => NamedForm.Match(form) is { Success: true } named ? named.Groups[1].Value == category : place == 0 && category == "one";
            return NamedForm.Replace(forms.Where(Fits).FirstOrDefault() ?? forms.Last(), "");
        }
    }
}
