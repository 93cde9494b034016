package dev.ropewalk.client;

/** What a client proves itself with. */
public interface Credential {
    /** The secret to send now. */
    String bearer();

    /** Tries to get past the hub's refusal of that secret, and says whether there is now another to send. */
    boolean renew(String refused);

    /** Where it came from, for people to read. */
    String source();

    /** A key, which is what it is for as long as it lasts. */
    record Key(String bearer, String source) implements Credential {
        public Key {
            if (!bearer.matches("[!-~]+")) {
                throw Failures.misconfigured(
                        "The key in " + source + " is empty or has characters that no key has.",
                        "Copy it again; it is one word that starts with rwk_.");
            }
        }

        @Override
        public boolean renew(String refused) {
            return false;
        }

        @Override
        public String toString() {
            return source;
        }
    }
}
