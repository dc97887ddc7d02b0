#include "accept.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

bool sk_write_accept(const char *key, char out[ACCEPT_LENGTH + 1]) {
    char joined[KEY_LENGTH + sizeof KEY_SUFFIX];
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned size;
    (void)snprintf(joined, sizeof joined, "%.*s" KEY_SUFFIX, KEY_LENGTH, key);
    if (!EVP_Digest(joined, strlen(joined), digest, &size, EVP_sha1(), NULL)) return false;
    EVP_EncodeBlock((unsigned char *)out, digest, (int)size);
    return true;
}
