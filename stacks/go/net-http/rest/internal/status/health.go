package status

import (
	"net/http"
	"time"
)

// Report has the format of draft-inadarei-api-health-check-06.
type Report struct {
	Status      string             `json:"status"`
	ServiceID   string             `json:"serviceId"`
	Description string             `json:"description"`
	Checks      map[string][]Check `json:"checks,omitempty"`
}

// Check is one measurement in a Report.
type Check struct {
	ComponentType string    `json:"componentType"`
	Status        string    `json:"status"`
	ObservedValue float64   `json:"observedValue"`
	ObservedUnit  string    `json:"observedUnit"`
	Time          time.Time `json:"time"`
}

// Health only warns of a degraded component, because restarting the BFF would not help.
func Health(components []Component) Report {
	return newReport(components, "warn")
}

// Readiness fails while any component is degraded.
func Readiness(components []Component) Report {
	return newReport(components, "fail")
}

// Code is the HTTP status code that agrees with the report.
func (r Report) Code() int {
	if r.Status == "fail" {
		return http.StatusServiceUnavailable
	}
	return http.StatusOK
}

func newReport(components []Component, whenDegraded string) Report {
	report := Report{Status: "pass", ServiceID: "idp-bff", Description: "IDP BFF Server", Checks: map[string][]Check{}}
	for _, c := range components {
		check := Check{ComponentType: "component", Status: "pass", ObservedValue: c.LatencyMs, ObservedUnit: "ms", Time: c.ObservedAt}
		if c.Status == degraded {
			check.Status, report.Status = "fail", whenDegraded
		}
		report.Checks[c.ID+":responseTime"] = []Check{check}
	}
	return report
}
