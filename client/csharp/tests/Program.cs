using System.Globalization;
using Tickless.Tests;

// In this culture, a number that is written or read in the user's own way is wrong.
CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = ",", NumberGroupSeparator = ".", NegativeSign = "−" } };

switch (args)
{
    case ["drive"]: new Driver().Run(); break;
    case ["check", var server]: Checks.Run(server); break;
    case ["measure", var messages]: Measures.Run(File.ReadAllLines(messages)); break;
    default: throw new ArgumentException("client/test/csharp runs this program.");
}
