package main

import (
	"fmt"
	"log"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

var assembly, stubs strings.Builder

// current is the function that is being emitted. Registers are handed out in rising order.
var current struct {
	signature                  *gotypes.Signature
	body                       strings.Builder
	registers, vectors, labels int
	readsConstants             bool
}

func function(name, signature string, body func()) {
	parsed, err := gotypes.ParseSignature(signature)
	if err != nil {
		log.Fatal(err)
	}
	current.signature, current.labels, current.readsConstants = parsed, 0, false
	current.body.Reset()
	scoped(body)

	fmt.Fprintf(&stubs, "\n//go:noescape\nfunc %s%s\n", name, parsed)
	fmt.Fprintf(&assembly, "\n// func %s%s\nTEXT ·%[1]s(SB), NOSPLIT, $0-%[3]d\n", name, parsed, parsed.Bytes())
	if current.readsConstants {
		fmt.Fprintf(&assembly, "\tMOVD $constants<>(SB), %s\n", constantsBase)
	}
	fmt.Fprintf(&assembly, "%s\tRET\n", &current.body)
}

func emit(format string, operands ...any) { fmt.Fprintf(&current.body, "\t"+format+"\n", operands...) }

// scoped frees the registers that body takes.
func scoped(body func()) {
	registers, vectors := current.registers, current.vectors
	body()
	current.registers, current.vectors = registers, vectors
}

// A register is a general register.
type register int

// The linker, the platform and the runtime have their uses for R16 to R18, and for R27 and up.
const (
	freeRegisters          = 16
	constantsBase register = 19
)

func (r register) String() string { return fmt.Sprint("R", int(r)) }

func newRegister() register {
	if current.registers++; current.registers > freeRegisters {
		panic("out of general registers")
	}
	return register(current.registers - 1)
}

func (r register) advance(bytes int) { emit("ADD $%d, %s", bytes, r) }
func (r register) add(s register)    { emit("ADD %s, %s", s, r) }

func (r register) plus(s register) register {
	sum := newRegister()
	emit("ADD %s, %s, %s", s, r, sum)
	return sum
}

// onStack gives the place of an argument or a result, which is the same as on amd64.
func onStack(c gotypes.Component) string {
	basic, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr.Asm()
}

func param(name string) gotypes.Component { return current.signature.Params().Lookup(name) }

func fetch(c gotypes.Component) register {
	r := newRegister()
	emit("MOVD %s, %s", onStack(c), r)
	return r
}

func integer(name string) register { return fetch(param(name)) }
func start(slice string) register  { return fetch(param(slice).Base()) }
func length(slice string) register { return fetch(param(slice).Len()) }

// repeat emits a loop that takes step off remaining until none is left. It runs at least once.
func repeat(remaining register, step int, body func()) {
	current.labels++
	label := fmt.Sprint("loop", current.labels)
	fmt.Fprintf(&current.body, "\n%s:\n", label)
	scoped(body)
	emit("SUBS $%d, %s", step, remaining)
	emit("BGT %s", label)
}
