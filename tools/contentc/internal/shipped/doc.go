// Package shipped holds only tests: they compile and play every game under
// content/ and every example in the designer's reference.
package shipped
