// Package status probes the stack's components and reports on them.
package status

import (
	"context"
	"net/http"
	"net/url"
	"runtime"
	"time"
)

const (
	healthy  = "healthy"
	degraded = "degraded"

	probeTimeout = 2 * time.Second
)

// Component is the result of one probe.
type Component struct {
	ID         string    `json:"id"`
	Label      string    `json:"label"`
	Kind       string    `json:"kind"`
	Status     string    `json:"status"`
	LatencyMs  float64   `json:"latencyMs"`
	ObservedAt time.Time `json:"observedAt"`
}

// Observe probes the BFF and, unless webURL is nil, the web server. Nothing is cached.
func Observe(ctx context.Context, webURL *url.URL) []Component {
	components := []Component{observe("bff", "IDP BFF", getsScheduled)}
	if webURL != nil {
		components = append(components, observe("web", "IDP Web", func() bool { return answersHealthy(ctx, webURL) }))
	}
	return components
}

func observe(id, label string, probe func() bool) Component {
	start := time.Now()
	status := degraded
	if probe() {
		status = healthy
	}
	latencyMs := float64(time.Since(start).Microseconds()) / 1000
	return Component{ID: id, Label: label, Kind: "service", Status: status, LatencyMs: latencyMs, ObservedAt: now()}
}

// The BFF's own latency is how long new work waits for its turn.
func getsScheduled() bool {
	runtime.Gosched()
	return true
}

func answersHealthy(ctx context.Context, base *url.URL) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base.JoinPath("health").String(), nil)
	if err != nil {
		return false
	}
	// Not a Client, which would follow a redirect and take another page's 200 for health.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Whole milliseconds, so that a JavaScript client works out the same ages.
func now() time.Time {
	return time.Now().UTC().Truncate(time.Millisecond)
}
