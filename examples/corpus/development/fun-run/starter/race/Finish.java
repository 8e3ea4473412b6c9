package race;

/** One runner's time. */
public record Finish(String runner, String club, int seconds) {}
