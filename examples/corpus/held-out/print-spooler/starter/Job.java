/** A document to print. Do not change this file. */
public record Job(String name, int pages) {}
