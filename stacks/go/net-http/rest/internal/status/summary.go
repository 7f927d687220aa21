package status

import "time"

// Summary is the answer to /api/portal/summary.
type Summary struct {
	GeneratedAt time.Time `json:"generatedAt"`
	Status      string    `json:"status"`
	Metrics     Metrics   `json:"metrics"`
	Freshness   struct {
		MaxAgeSeconds int `json:"maxAgeSeconds"`
	} `json:"freshness"`
	Components []Component `json:"components"`
}

// Metrics counts a summary's components.
type Metrics struct {
	Total    int `json:"totalComponents"`
	Healthy  int `json:"healthyComponents"`
	Degraded int `json:"degradedComponents"`
}

// Summarize describes the components as of now.
func Summarize(components []Component) Summary {
	s := Summary{GeneratedAt: now(), Status: "ok", Metrics: Metrics{Total: len(components)}, Components: components}
	for _, c := range components {
		if c.Status == degraded {
			s.Status = degraded
			s.Metrics.Degraded++
		} else {
			s.Metrics.Healthy++
		}
		age := s.GeneratedAt.Sub(c.ObservedAt)
		s.Freshness.MaxAgeSeconds = max(s.Freshness.MaxAgeSeconds, int(age/time.Second))
	}
	return s
}
