// Package browsertest drives a page in Chromium, which must be on the PATH.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is long, as a busy machine is no fault.
const patience = 40 * time.Second

// A Tab fails its test on any fault, and on a script's exception or a breach of the page's policy.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Start opens a browser that lasts as long as the test.
func Start(t testing.TB) *Tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1400, 900), chromedp.WSURLReadTimeout(patience))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	var watching sync.WaitGroup
	t.Cleanup(func() { stop(); watching.Wait() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("cannot start chromium: %v", err)
	}
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the browser says: %s", message)
			}
		}
	})
	return &Tab{t, ctx}
}

// Run carries out one of chromedp's actions.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Go loads an address.
func (tab *Tab) Go(address string) {
	tab.t.Helper()
	Run(tab, chromedp.Navigate(address))
}

// Keys types, with package kb's signs for such keys as Enter.
func (tab *Tab) Keys(keys string) {
	tab.t.Helper()
	// chromedp.KeyEvent sends a key's letter apart from its press, so that a shortcut would type it too.
	Run(tab, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) (err error) {
		for _, key := range keys {
			events := kb.Encode(key)
			down, up := events[0], events[len(events)-1]
			down.Text = events[1].Text
			for _, event := range []*input.DispatchKeyEventParams{down, up} {
				if _, err = chromedp.Call(ctx, input.DispatchKeyEvent, *event); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

// Click waits for an element, and clicks it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	Run(tab, chromedp.Click(chromedp.CSS(selector)))
}

// Wait goes on once a JavaScript expression is true.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience); !Run(tab, chromedp.Evaluate[bool]("Boolean("+expression+")")); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("%s never held; the page reads:\n%s", expression, Run(tab, chromedp.Evaluate[string](`document.body.innerText.replace(/\s+/g, " ")`)))
		}
	}
}

// Sees goes on once the first element that a selector finds has a text in it.
func (tab *Tab) Sees(selector, text string) {
	tab.t.Helper()
	quoted, _ := json.Marshal([]string{selector, text}) // Strings always encode.
	tab.Wait(fmt.Sprintf("(([selector, text]) => document.querySelector(selector)?.textContent.includes(text))(%s)", quoted))
}
