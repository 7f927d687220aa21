package config

import (
	"strings"
	"testing"
)

func TestWebAddress(t *testing.T) {
	for _, c := range []struct{ ourPort, port, host, want string }{
		{"", "", "", "127.0.0.1:3000"},
		{"", "3002", "", "127.0.0.1:3002"},
		{"3001", "ignored", "::1", "[::1]:3001"},
	} {
		t.Setenv("OUR_IDP_PORT", c.ourPort)
		t.Setenv("PORT", c.port)
		t.Setenv("OUR_IDP_WEB_HOST", c.host)
		var env Env
		if got := env.WebAddress(); got != c.want || env.Err() != nil {
			t.Errorf("%+v: got %s, %v", c, got, env.Err())
		}
	}
}

func TestEveryBadValueIsNamed(t *testing.T) {
	t.Setenv("OUR_IDP_API_PORT", "70000")
	t.Setenv("OUR_IDP_STATUS_WEB_URL", "localhost:3000")
	var env Env
	env.BFFAddress()
	env.URL("OUR_IDP_STATUS_WEB_URL", "")
	for _, name := range []string{"OUR_IDP_API_PORT", "OUR_IDP_STATUS_WEB_URL"} {
		if err := env.Err(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("error %v does not name %s", err, name)
		}
	}
}
