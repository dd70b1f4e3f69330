package source

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/neonforth/neonforth/vm/internal/fault"
)

// MaxName is the length of the longest name.
const MaxName = 255

// Fold returns the form in which names are compared. Only ASCII letters have a case.
func Fold(name string) string {
	for i := range len(name) {
		if 'A' <= name[i] && name[i] <= 'Z' {
			folded := []byte(name)
			for j, c := range folded {
				if 'A' <= c && c <= 'Z' {
					folded[j] += 'a' - 'A'
				}
			}
			return string(folded)
		}
	}
	return name
}

// Suggestion returns the first of the nearest candidates, if any is near.
func Suggestion(name string, candidates iter.Seq[string]) fault.Correction {
	key, best := Fold(name), ""
	limit := 2 * min(2, (len(key)+1)/3) // in halves of an edit
	if len(key) > MaxName {
		return fault.Correction{}
	}
	letters, set := sortedBytes(key), byteSet(key)
	for candidate := range candidates {
		if gap := len(candidate) - len(key); 2*max(gap, -gap) > limit+1 {
			continue
		}
		// Each letter that only one of them has takes an edit, and that is much quicker to count.
		if other := byteSet(candidate); 2*max(bits.OnesCount64(set&^other), bits.OnesCount64(other&^set)) > limit+1 {
			continue
		}
		distance := 2 * levenshtein.ComputeDistance(key, Fold(candidate))
		if distance == 4 && sortedBytes(Fold(candidate)) == letters {
			distance = 1 // two letters changed places: the commonest slip
		} else if distance == 2 && len(candidate) < len(key) && undoubled(Fold(candidate)) == undoubled(key) {
			distance = 1 // and the next commonest
		}
		if 0 < distance && distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return fault.Correction{Written: name, Meant: best}
}

// byteSet has a bit for each byte of a text. Some bytes share one, as do the two cases of a letter.
func byteSet(text string) (set uint64) {
	for i := range len(text) {
		set |= 1 << (text[i]&31 | text[i]>>1&32)
	}
	return set
}

func undoubled(text string) string { return string(slices.Compact([]byte(text))) }

func sortedBytes(text string) string {
	sorted := []byte(text)
	slices.Sort(sorted)
	return string(sorted)
}

// Typography names a character in text that a word processor puts in place of the one that was typed, or returns "".
func Typography(text string) string {
	if cause := curlyQuote(text); cause != "" {
		return cause
	}
	if i := strings.IndexAny(text, dashes); i >= 0 {
		dash, _ := utf8.DecodeRuneInString(text[i:])
		return fmt.Sprintf("%c is a typographic dash; type a plain -", dash)
	}
	if i := strings.IndexFunc(text, unseen); i >= 0 {
		c, _ := utf8.DecodeRuneInString(text[i:])
		where := "at its start"
		if i > 0 {
			where = "after " + Shorten(text[:i])
		}
		return fmt.Sprintf("it has the character %U, which cannot be seen, %s; delete that", c, where)
	}
	return ""
}

// unseen reports whether a character shows as nothing, or as a space that parts no tokens.
func unseen(c rune) bool {
	return c > unicode.MaxASCII && (unicode.In(c, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) || unicode.IsSpace(c))
}

const dashes = "–—−"

// IsDash reports whether a token is nothing but typographic dashes.
func IsDash(token string) bool { return strings.Trim(token, dashes) == "" }

func curlyQuote(text string) string {
	if !utf8.ValidString(text) { // as a Macintosh saved them
		text = strings.NewReplacer("\xD2", "“", "\xD3", "”", "\xD4", "‘", "\xD5", "’").Replace(text)
	}
	for _, c := range text {
		if strings.ContainsRune("“”„", c) {
			return fmt.Sprintf(`%c is a typographic quote; type a straight "`, c)
		} else if strings.ContainsRune("‘’", c) {
			return fmt.Sprintf("%c is a typographic quote; type a straight '", c)
		}
	}
	return ""
}
