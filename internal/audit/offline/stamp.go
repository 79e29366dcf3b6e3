package offline

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const stampVersion = "x2"

// stamp goes out with a unit, so that the file alone tells what was changed, and from what.
func (u Unit) stamp() string {
	return strings.Join(append([]string{stampVersion, hash(u.Lang, u.ID, u.Source), hash(u.Translation), hash(u.Label)}, u.Replaces...), "/")
}

func (r *Review) check(stamp string) error {
	parts := strings.Split(strings.TrimSpace(stamp), "/")
	if len(parts) < 4 || parts[0] != stampVersion {
		return fmt.Errorf("the stamp %q is not one that this program exported: export the queue again", stamp)
	}
	if parts[1] != hash(r.Lang, r.ID, r.Source) {
		return fmt.Errorf("the language, id or source (%s, %s, %.60q) is not as it was exported: restore it, and correct a source in the page", r.Lang, r.ID, r.Source)
	}
	r.Translation, r.Edited, r.Replaces = strings.TrimSpace(r.Translation), parts[2] != hash(r.Translation), parts[4:]
	if r.shownLabel != nil && parts[3] != hash(*r.shownLabel) {
		if label := strings.TrimSpace(*r.shownLabel); label == "" || r.Exclude || r.Label != "" && !strings.EqualFold(r.Label, label) {
			return fmt.Errorf("the label was changed to %q, which is empty or at odds with the decision: restore it", label)
		}
		r.Label = strings.TrimSpace(*r.shownLabel)
	}
	if r.Edited && r.Translation == "" {
		return errors.New("the translation has been emptied: restore it, or write a new one")
	}
	return nil
}

func hash(texts ...string) string {
	joined := make([]byte, 0, 256)
	for _, text := range texts {
		joined = append(append(joined, canonical(text)...), 0) // A canonical text has no NUL.
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:5])
}

// Alike tells whether two texts differ only as a trip through a file may make them.
func Alike(a, b string) bool { return canonical(a) == canonical(b) }

func canonical(text string) string {
	text = strings.ReplaceAll(storable(text), "\r\n", "\n")
	return norm.NFC.String(strings.TrimSpace(strings.ReplaceAll(text, "\r", "\n")))
}

// storable replaces what XML, and so xlsx, cannot hold.
func storable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text)
}
