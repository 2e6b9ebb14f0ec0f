package dev.craftdex;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The JSON of requests and answers. */
final class Json {
  static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapter(
              Plan.Status.class,
              (JsonDeserializer<Plan.Status>)
                  (json, type, context) ->
                      Plan.Status.valueOf(
                          json.getAsString()
                              .replaceAll("(?<=.)(?=[A-Z])", "_")
                              .toUpperCase(Locale.ROOT)))
          .create();

  private Json() {}

  /** Reads the answer to a request that this library wrote, and throws its error. */
  static <T> T answer(String json, Class<T> type) {
    JsonObject answer = JsonParser.parseString(json).getAsJsonObject();
    if (answer.has("error")) {
      throw CraftdexException.badArgument(answer.get("error").getAsString());
    }
    return GSON.fromJson(answer, type);
  }

  /** An answer leaves out what is empty. */
  static <T> List<T> frozen(List<T> list) {
    return list == null ? List.of() : List.copyOf(list);
  }

  static <T> Map<String, T> frozen(Map<String, T> map) {
    return map == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}
