// Package cluster runs the engine's batches on other machines, through Temporal. A build's
// Coordinator stands in for its models, and each batch is a workflow of one activity. Temporal
// does the queueing and the retries, and keeps results for a coordinator that was killed.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"xinfotabs/internal/lineup"
)

// A Meeting is where a coordinator and its workers find each other.
type Meeting struct {
	// Address is Temporal's HOST:PORT.
	Address, Queue string
}

// dial takes the namespace, TLS and API key from where Temporal's own tools do, unless they are for another server.
func (m Meeting) dial(ctx context.Context) (client.Client, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return nil, fmt.Errorf("the settings for Temporal: %w", err)
	}
	if cmp.Or(options.HostPort, m.Address) != m.Address {
		options = client.Options{}
	}
	options.HostPort, options.Logger = m.Address, log.NewStructuredLogger(slog.New(slog.DiscardHandler))
	connection, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("no Temporal server answers at %s: %w; check the HOST:PORT, or start one with `temporal server start-dev`", m.Address, err)
	}
	return connection, nil
}

const (
	// taskVersion changes when a task, or any input or result of an operation, does.
	taskVersion = 1
	// taskName is that of both the workflow and the activity.
	taskName = "xinfotabs-batch"

	heartbeat = time.Second
	// silence is how long a worker may be quiet before its batch goes to another.
	silence = 8 * heartbeat
	// A batch is given up when so many workers have refused it, or have died with it.
	maxRefusals, maxAttempts = 5, 25
)

// The types of error that the coordinator acts on.
const (
	notAllowed = "NotAllowed"
	tooLarge   = "TooLarge"
)

// A task is one batch for one model.
type task struct {
	Version   int
	Operation string
	Role      lineup.Role
	// Signature is the one that the model must have.
	Signature string
	Inputs    []byte
}

func taskWorkflow(ctx workflow.Context, t task) (results []byte, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 6 * time.Hour, // It may include the model's download.
		HeartbeatTimeout:    silence,
		RetryPolicy:         &temporal.RetryPolicy{MaximumInterval: 4 * time.Second, MaximumAttempts: maxAttempts},
	})
	err = workflow.ExecuteActivity(ctx, taskName, t).Get(ctx, &results)
	return results, err
}
