package status

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestSummaryCountsAndRoundsTheOldestAgeDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Summarize([]Component{
			{Status: healthy, ObservedAt: now().Add(-2999 * time.Millisecond)},
			{Status: degraded, ObservedAt: now()},
		})
		if s.Status != degraded || s.Metrics != (Metrics{Total: 2, Healthy: 1, Degraded: 1}) || s.Freshness.MaxAgeSeconds != 2 {
			t.Errorf("got %+v", s)
		}
	})
}
