package tokenizer

import (
	"fmt"
	"hash/maphash"
	"math/bits"
	"slices"
)

// A kind tells how a piece comes from text and goes back to it.
type kind uint8

const (
	special  kind = iota // never comes from text, and reads as nothing; so does an id with no piece
	ordinary             // found by the segmenter
	added                // found whole, before the segmenter runs
	reserved             // never comes from text, but reads as itself: a language tag
)

// none is the id of text that has no piece.
const none int32 = -1

// maxPieces is far above any real vocabulary, and keeps a corrupt id from exhausting memory.
const maxPieces = 1 << 22

// A vocabulary numbers pieces. Its index is a bare hash table of ids, which takes a fraction
// of a map's memory and time to build.
type vocabulary struct {
	pieces  []string
	kinds   []kind
	slots   []uint32 // id + 1 under idMask, and above it some bits of the hash; 0 when free
	longest [256]int // in bytes, by first byte
	unknown int32
}

const idMask = 2*maxPieces - 1

var hashSeed = maphash.MakeSeed()

func newVocabulary(capacity int) *vocabulary {
	return listedVocabulary(make([]string, 0, capacity), make([]kind, 0, capacity))
}

// newSlots gives an index that so many pieces leave at most half full.
func newSlots(pieces int) []uint32 {
	slots := make([]uint32, 2<<bits.Len(uint(pieces)))
	clear(slots) // A fresh page that is read before it is written faults twice.
	return slots
}

// slot is where the index has the text, or would have it. Most lookups miss, and the hash's
// bits in a slot spare them a trip to memory for the piece.
func (v *vocabulary) slot(text string) (slot *uint32, hashBits uint32) {
	hash := maphash.String(hashSeed, text)
	hashBits = uint32(hash>>32) &^ idMask
	for mask := uint64(len(v.slots) - 1); ; hash++ {
		slot = &v.slots[hash&mask]
		if *slot == 0 || *slot&^idMask == hashBits && v.pieces[*slot&idMask-1] == text {
			return slot, hashBits
		}
	}
}

func (v *vocabulary) index(id int32) {
	slot, hashBits := v.slot(v.pieces[id])
	*slot = hashBits | uint32(id+1)
}

// id finds a piece of any kind.
func (v *vocabulary) id(text string) int32 {
	slot, _ := v.slot(text)
	return int32(*slot&idMask) - 1
}

// match finds a piece that users' text may become.
func (v *vocabulary) match(text string) int32 {
	if id := v.id(text); id != none && v.kinds[id] == ordinary {
		return id
	}
	return none
}

// kindOf takes any id, as a model may have more rows than its vocabulary has pieces.
func (v *vocabulary) kindOf(id int32) kind {
	if id < 0 || int(id) >= len(v.kinds) {
		return special
	}
	return v.kinds[id]
}

// listedVocabulary numbers the pieces in order. It keeps both slices.
func listedVocabulary(pieces []string, kinds []kind) *vocabulary {
	v := &vocabulary{pieces: pieces, kinds: kinds, slots: newSlots(cap(pieces)), unknown: none}
	// In a loop that does nothing else, the trips to memory of several pieces overlap.
	for id, piece := range pieces {
		if piece == "" {
			kinds[id] = special
		}
		v.store(int32(id), piece, kinds[id])
	}
	return v
}

// put gives a piece the id that a file states.
func (v *vocabulary) put(id int64, text string, k kind) error {
	if id < 0 || id >= maxPieces {
		return fmt.Errorf("%q has the impossible id %d", text, id)
	}
	v.grow(int32(id) + 1)
	if other := v.pieces[id]; other != "" && other != text {
		return fmt.Errorf("id %d is given to both %q and %q", id, other, text)
	}
	v.store(int32(id), text, k)
	return nil
}

func (v *vocabulary) store(id int32, text string, k kind) {
	if text == "" {
		return
	}
	if k != special && isTag(text) {
		k = reserved
	}
	v.pieces[id], v.kinds[id] = text, k
	v.index(id)
	v.longest[text[0]] = max(v.longest[text[0]], len(text))
}

// grow makes room for ids below size, keeping the index at most half full.
func (v *vocabulary) grow(size int32) {
	for len(v.pieces) < int(size) {
		v.pieces, v.kinds = append(v.pieces, ""), append(v.kinds, special)
	}
	if 2*int(size) <= len(v.slots) {
		return
	}
	old := v.slots
	v.slots = newSlots(int(size))
	for _, entry := range old {
		if entry != 0 {
			v.index(int32(entry&idMask) - 1)
		}
	}
}

// control gives the first of the named pieces that exists, and makes it special.
func (v *vocabulary) control(names ...string) (int32, error) {
	for _, name := range names {
		if id := v.id(name); id != none {
			v.kinds[id] = special
			return id, nil
		}
	}
	return none, fmt.Errorf("the vocabulary has no %s token", names[len(names)-1])
}

// size is the highest id that text or a tag can become, or of those given, plus one.
func (v *vocabulary) size(others ...int32) int {
	last := len(v.kinds) - 1
	for last >= 0 && v.kinds[last] == special {
		last--
	}
	return max(last, int(slices.Max(append(others, v.unknown)))) + 1
}
