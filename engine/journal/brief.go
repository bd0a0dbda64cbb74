package journal

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// A target of over briefTarget bytes keeps the first briefStart of them.
const briefTarget, briefStart = 40, 20

// Brief returns what is stored of a target that names nothing, so that a client cannot fill the disk with its own text.
// A digest still tells a resend from another command. The Brief of a Brief is the same.
func Brief(target string) string {
	if len(target) <= briefTarget {
		return target
	}
	digest := sha256.Sum256([]byte(target))
	return fmt.Sprintf("%s…%x", strings.ToValidUTF8(target[:briefStart], ""), digest[:8])
}
