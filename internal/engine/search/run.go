package search

import (
	"context"

	"xinfotabs/internal/engine/model"
)

const (
	// batchRows is how many rows share each reading of the decoder's weights from memory.
	batchRows = 120
	// refillRows is how many of them must be free before more tasks begin, so that the encoder
	// too gets enough rows.
	refillRows = batchRows / 5
	// encoderRows is as many source tokens as keep the encoder's work in the processor's cache.
	encoderRows = 160
	// memoryBudget caps one core's attention caches, by making the batch of long texts smaller.
	memoryBudget = 128 << 20
)

// A batch is the tasks that one core has under way.
type batch struct {
	session *model.Session
	rules   *Rules

	running     []running
	rows, bytes int
	spare       []*model.Memory
}

type running struct {
	decoding
	task   *Task
	memory *model.Memory
}

// Run works on one core until next gives nil. It takes a new task as soon as there is room for it.
func Run(ctx context.Context, session *model.Session, rules *Rules, next func() *Task) error {
	b := batch{session: session, rules: rules}
	var feeds []model.Feed
	for {
		for more := b.rows <= batchRows-refillRows; more && ctx.Err() == nil; {
			more = b.admit(next)
		}
		if len(b.running) == 0 || ctx.Err() != nil {
			return ctx.Err()
		}
		feeds = feeds[:0]
		for _, r := range b.running {
			feeds = r.feed(feeds)
		}
		session.Step(feeds)
		b.advance()
	}
}

// admit begins as many tasks as the encoder takes at once, and tells whether there were any.
func (b *batch) admit(next func() *Task) bool {
	var sources [][]int32
	var memories []*model.Memory
	for tokens := 0; tokens < encoderRows && b.rows < batchRows && b.bytes < memoryBudget; {
		task := next()
		if task == nil {
			break
		}
		r := running{task: task, memory: b.memory()}
		b.session.Reset(r.memory, len(task.Source), task.fed())
		if task.Given != nil {
			r.decoding = &forcing{Task: task, rules: b.rules, memory: r.memory}
		} else {
			r.decoding = newBeamSearch(task, b.rules, r.memory)
		}
		b.running = append(b.running, r)
		b.count(task, +1)
		sources, memories, tokens = append(sources, task.Source), append(memories, r.memory), tokens+len(task.Source)
	}
	if len(sources) > 0 {
		b.session.Begin(sources, memories)
	}
	return len(sources) > 0
}

func (b *batch) advance() {
	kept := b.running[:0]
	for _, r := range b.running {
		if r.advance() {
			b.spare = append(b.spare, r.memory)
			b.count(r.task, -1)
		} else {
			kept = append(kept, r)
		}
	}
	b.running = kept
}

func (b *batch) count(task *Task, sign int) {
	b.rows += sign * task.rows()
	b.bytes += sign * (len(task.Source) + task.fed()) * b.session.SlotBytes()
}

func (b *batch) memory() *model.Memory {
	if len(b.spare) == 0 {
		return new(model.Memory)
	}
	memory := b.spare[len(b.spare)-1]
	b.spare = b.spare[:len(b.spare)-1]
	return memory
}
