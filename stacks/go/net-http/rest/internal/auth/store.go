package auth

import (
	"crypto/rand"
	"sync"
	"time"
)

// store keeps values under random keys for a limited time. When it is full, the oldest makes way.
type store[V any] struct {
	ttl time.Duration

	mu      sync.Mutex
	entries map[string]entry[V]
	ring    []string // Keys in order of arrival; next is the oldest.
	next    int
}

type entry[V any] struct {
	value   V
	expires time.Time
}

func newStore[V any](capacity int, ttl time.Duration) *store[V] {
	return &store[V]{ttl: ttl, entries: map[string]entry[V]{}, ring: make([]string, capacity)}
}

func (s *store[V]) add(value V) (key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key = rand.Text()
	delete(s.entries, s.ring[s.next])
	s.entries[key] = entry[V]{value, time.Now().Add(s.ttl)}
	s.ring[s.next] = key
	s.next = (s.next + 1) % len(s.ring)
	return key
}

func (s *store[V]) get(key string) (V, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries[key].live()
}

// take is get and delete in one step, so that two requests can't both use a key.
func (s *store[V]) take(key string) (V, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer delete(s.entries, key)
	return s.entries[key].live()
}

func (e entry[V]) live() (V, bool) {
	return e.value, time.Now().Before(e.expires)
}
