package auth

import (
	"fmt"
	"net/url"
	"time"

	"idp/internal/config"
)

const minutesPerYear = 525_600

// Settings say how people sign in.
type Settings struct {
	authURL, tokenURL, userinfoURL *url.URL
	clientID, clientSecret         string
	// When nil, the callback is on whichever origin the browser began at.
	redirectURL  *url.URL
	secureCookie bool
	sessionTTL   time.Duration
}

// ReadSettings returns nil when sign-in is switched off.
func ReadSettings(env *config.Env) *Settings {
	var authURL, tokenURL, userinfoURL, clientID, clientSecret string
	switch provider := env.String("OUR_IDP_OAUTH_PROVIDER", "none"); provider {
	case "none":
		return nil
	case "mock":
		origin := fmt.Sprintf("http://127.0.0.1:%d", env.Port("OUR_IDP_OAUTH_MOCK_PORT", 9000))
		authURL, tokenURL, userinfoURL = origin+"/oauth/authorize", origin+"/oauth/token", origin+"/userinfo"
		clientID, clientSecret = "mock-client-id", "mock-client-secret"
	case "github":
		authURL = "https://github.com/login/oauth/authorize"
		tokenURL = "https://github.com/login/oauth/access_token"
		userinfoURL = "https://api.github.com/user"
	default:
		env.Reject("OUR_IDP_OAUTH_PROVIDER", fmt.Sprintf("none, mock or github, not %q", provider))
		return nil
	}

	settings := &Settings{
		authURL:      env.URL("OUR_IDP_OAUTH_AUTH_URL", authURL),
		tokenURL:     env.URL("OUR_IDP_OAUTH_TOKEN_URL", tokenURL),
		userinfoURL:  env.URL("OUR_IDP_OAUTH_USERINFO_URL", userinfoURL),
		clientID:     env.String("OUR_IDP_OAUTH_CLIENT_ID", clientID),
		clientSecret: env.String("OUR_IDP_OAUTH_CLIENT_SECRET", clientSecret),
		redirectURL:  env.URL("OUR_IDP_OAUTH_REDIRECT_URL", ""),
		secureCookie: env.Bool("OUR_IDP_OAUTH_SECURE_COOKIE"),
		sessionTTL:   time.Duration(env.Number("OUR_IDP_SESSION_TTL_MINUTES", 60, minutesPerYear)) * time.Minute,
	}
	if settings.clientID == "" || settings.clientSecret == "" {
		env.Reject("OUR_IDP_OAUTH_CLIENT_ID and OUR_IDP_OAUTH_CLIENT_SECRET", "set")
	}
	return settings
}
