package tokenizer

import (
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// A field is one field of a protocol buffer: a number's bits, or bytes.
type field struct {
	number protowire.Number
	bits   uint64
	bytes  []byte
}

func eachField(message []byte, visit func(field) error) error {
	for len(message) > 0 {
		number, wireType, size := protowire.ConsumeTag(message)
		if size < 0 {
			return protowire.ParseError(size)
		}
		message = message[size:]
		f := field{number: number}
		switch wireType {
		case protowire.VarintType:
			f.bits, size = protowire.ConsumeVarint(message)
		case protowire.Fixed32Type:
			var bits uint32
			bits, size = protowire.ConsumeFixed32(message)
			f.bits = uint64(bits)
		case protowire.BytesType:
			f.bytes, size = protowire.ConsumeBytes(message)
		default:
			size = protowire.ConsumeFieldValue(number, wireType, message)
		}
		if size < 0 {
			return protowire.ParseError(size)
		}
		message = message[size:]
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

// An arena makes many small strings with few allocations.
type arena struct{ block strings.Builder }

func (a *arena) copy(text []byte) string {
	if a.block.Cap()-a.block.Len() < len(text) {
		a.block.Reset()
		a.block.Grow(max(len(text), 64<<10))
	}
	a.block.Write(text)
	return a.block.String()[a.block.Len()-len(text):]
}
