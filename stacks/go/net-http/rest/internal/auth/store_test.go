package auth

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestStoreForgetsAfterItsTTL(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore[int](2, time.Minute)
		key := s.add(1)
		time.Sleep(time.Minute)
		if _, found := s.get(key); found {
			t.Error("the entry outlived its TTL")
		}
	})
}

func TestAFullStoreDropsTheOldest(t *testing.T) {
	s := newStore[int](2, time.Minute)
	for i, key := range []string{s.add(0), s.add(1), s.add(2)} {
		if _, found := s.get(key); found != (i > 0) {
			t.Errorf("entry %d: found is %t", i, found)
		}
	}
}
