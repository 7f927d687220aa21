// Package config reads settings from the environment, where an empty variable counts as unset.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
)

// Env remembers each bad value it reads, so that Err can report them all at once.
type Env struct {
	problems []error
}

// Err names every variable that had a bad value.
func (e *Env) Err() error {
	return errors.Join(e.problems...)
}

// Reject records that a variable breaks a rule.
func (e *Env) Reject(name, rule string) {
	e.problems = append(e.problems, fmt.Errorf("%s must be %s", name, rule))
}

// WebAddress is where the web server listens.
func (e *Env) WebAddress() string {
	port := e.Port("OUR_IDP_PORT", 0)
	if port == 0 {
		port = e.Port("PORT", 3000)
	}
	return e.address("OUR_IDP_WEB_HOST", port)
}

// BFFAddress is where the BFF listens.
func (e *Env) BFFAddress() string {
	return e.address("OUR_IDP_API_HOST", e.Port("OUR_IDP_API_PORT", 8000))
}

func (e *Env) address(hostName string, port int) string {
	return net.JoinHostPort(e.String(hostName, "127.0.0.1"), strconv.Itoa(port))
}

// String reads any text.
func (e *Env) String(name, fallback string) string {
	return cmp.Or(os.Getenv(name), fallback)
}

// Bool reads a switch that is off by default.
func (e *Env) Bool(name string) bool {
	on, err := strconv.ParseBool(e.String(name, "false"))
	if err != nil {
		e.Reject(name, "true or false")
	}
	return on
}

// Port reads a TCP port.
func (e *Env) Port(name string, fallback int) int {
	return e.Number(name, fallback, 65535)
}

// Number reads a whole number from 1 to limit.
func (e *Env) Number(name string, fallback, limit int) int {
	value := os.Getenv(name)
	if value == "" {
		return fallback
	}
	number, err := strconv.Atoi(value)
	if err != nil || number < 1 || number > limit {
		e.Reject(name, fmt.Sprintf("a whole number from 1 to %d, not %q", limit, value))
	}
	return number
}

// URL reads an HTTP or HTTPS URL. It is nil if both the variable and the fallback are empty.
func (e *Env) URL(name, fallback string) *url.URL {
	value := e.String(name, fallback)
	if value == "" {
		return nil
	}
	parsed, err := url.Parse(value)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		e.Reject(name, "a URL that starts with http:// or https://")
	}
	return parsed
}
