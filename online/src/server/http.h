// Answers HTTP requests: /healthz, /metrics, files, and the opening of a WebSocket.
#ifndef SKUA_SERVER_HTTP_H
#define SKUA_SERVER_HTTP_H

#include "listener.h"

// Each returns what libmicrohttpd's callback should.
enum MHD_Result answer_request(visitor *visitor, const char *method, const char *path, const char *version);
enum MHD_Result answer_in_words(struct MHD_Connection *http, unsigned status, const char *words);
// Gives up the response, which is NULL if there was no memory for it. `headers` are names and values in turn, and end
// with a NULL name. One whose value is NULL is left out.
enum MHD_Result answer(struct MHD_Connection *http, unsigned status, struct MHD_Response *response,
                       const char *const *headers);

// Returns the last header of that name, or NULL.
const char *find_header(const visitor *visitor, const char *name);

bool came_through_proxy(const visitor *visitor);

#endif
